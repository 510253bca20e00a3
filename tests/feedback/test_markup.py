import pytest

from grader.feedback import typeset
from grader.feedback.markup import plain, to_plain
from tests.feedback.reading import Page


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"Is $Q^\top Q = I$?", "Is Qᵀ Q = I?"),
        (r"$C = \frac{1}{n-1} X X^{\top}$", "C = 1/(n-1) X Xᵀ"),
        (r"$\lambda_1 \ge \sqrt{\lambda_{k+1}}$", "λ₁ ≥ √(λ_(k+1))"),
        (r"$\tilde X$, $\tilde{C} \approx \Lambda$", "X̃, C̃ ≈ Λ"),
        (r"$\operatorname{tr} C$ and $0{,}5\,\%$", "tr C and 0,5 %"),
        (r"$\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$", "[1, 2; 3, 4]"),
        (
            "**Bold** and *slanted* X_tilde or C_tilde, 2 * 3 * 4",
            "Bold and slanted X_tilde or C_tilde, 2 * 3 * 4",
        ),
        ("From $5 to $6, see [this](https://example.org)", "From $5 to $6, see this (https://example.org)"),
        (r"You wrote `df$a **b** \alpha df$c`.", r"You wrote df$a **b** \alpha df$c."),
        ("Try:\n\n```python\nfor x in y:\n    a * b * c\n```", "Try:\n\nfor x in y:\n    a * b * c"),
    ],
)
def test_markdown_reads_well_as_plain_text(markdown, expected):
    assert to_plain(markdown) == expected


def test_plain_spells_out_what_could_steer_a_terminal():
    assert plain("a\x1b[2J\u202e\x9b\0\udcff\r\nb") == r"a\x1b[2J\u202e\x9b\x00\udcff  b"
    assert to_plain("`\x1b[2J\0`") == r"\x1b[2J\x00"


def test_plain_leaves_names_alone():
    names = "O'Brien 李明 Müller\xa0J. علی\u200cرضا [bold]"
    assert plain(names) == names


@pytest.mark.parametrize(
    "markdown",
    [
        r"$\text{<script>alert(1)</script>}$",
        r"$\text{&#x3C;script&#x3E;}$",
        r"$\href{https://example.org}{x}$",
        r"$\style{background:url(https://example.org)}{x}$",
        r'$\color{red" onclick="x}{y}$',
        r"$<script> \frac{$",
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
    ],
)
def test_neither_markdown_nor_a_formula_can_carry_markup(markdown):
    for tag, attributes in Page(typeset.block(markdown)).elements:
        assert tag in ("p", "span", "code", "math", "mrow", "mi", "mtext", "mstyle")
        assert set(attributes) <= {"class", "display", "mathcolor"}


def test_a_decimal_comma_in_a_formula_has_no_space_after_it():
    assert '<mo lspace="0" rspace="0">,</mo>' in typeset.inline("$0{,}5$")
    assert "<mo>,</mo>" in typeset.inline("$(a, b)$")


def test_an_image_is_not_fetched():
    assert not Page(typeset.block("![x](https://example.org/x.png)")).all("img")


def test_formulas_become_mathml_and_unreadable_ones_stay_as_typed():
    assert "<msub><mi>λ</mi><mn>1</mn></msub><mo>&lt;</mo>" in typeset.inline(r"$\lambda_1 < 2$")
    assert r"<code>\frac{</code>" in typeset.inline(r"$\frac{$")
