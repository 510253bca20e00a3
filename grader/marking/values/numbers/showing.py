"""Numbers in a report: their size, where they differ, and a window on them."""

import numpy as np

from grader.marking.messages import Messages
from grader.marking.result import ValuePreview
from grader.marking.values.kind import Match
from grader.running.records import Numbers

MOST_ROWS = 10
MOST_COLUMNS = 10


def size_in_words(got: Numbers, expected: Numbers, messages: Messages) -> str:
    """A size can be the answer to a blank, so the expected one is given only with the answers."""
    own, asked = _shape(got, messages), _shape(expected, messages, sized=messages.answers)
    is_alike = asked in (own, _shape(got, messages, sized=False))
    return messages("other_size" if is_alike else "shape", got=own, expected=asked)


def _shape(numbers: Numbers, messages: Messages, *, sized: bool = True) -> str:
    if numbers.size == 1:
        return messages("shape_of.number")
    if not sized:
        return messages("shape_of.any_vector" if numbers.squeeze().ndim == 1 else "shape_of.any_matrix")
    if numbers.ndim == 1:
        return messages("shape_of.vector", length=len(numbers))
    return messages("shape_of.matrix", size=" × ".join(map(str, numbers.shape)))


def difference_in_words(match: Match, messages: Messages) -> str:
    first = np.unravel_index(int(match.differs.argmax()), match.differs.shape)
    place = dict(zip(("row", "column"), (int(index) + 1 for index in first), strict=False))
    kind = {1: "vector", 2: "matrix"}.get(len(first), "many") if match.got.size > 1 else "number"
    sentences = [messages(f"differs.{kind}", count=int(match.differs.sum()), total=match.got.size, **place)]
    if messages.answers:
        yours, expected = messages.number(match.got[first]), messages.number(match.expected[first])
        sentences.append(messages("differs.values", yours=yours, expected=expected))
    if match.flipped:
        sentences.append(messages("differs.flipped"))
    return " ".join(sentences)


def places_to_show(match: Match, *, with_answers: bool) -> "np.ndarray | None":
    """Of a result with two values, such as an identity matrix, the places that differ are the answer."""
    is_secret = not (with_answers or match.ok) and match.expected.size > 2
    return None if is_secret and len(set(match.expected.ravel()[:99].round(6))) <= 2 else match.differs


def preview(
    got: Numbers | None, expected: Numbers | None, differs: "np.ndarray | None", caption: str = ""
) -> ValuePreview | None:
    """The arrays have one shape. The window starts at the top left, unless it would miss every difference."""
    whole = next((array for array in (got, expected) if array is not None), None)
    if whole is None or whole.ndim > 2:
        return None
    rows, columns = np.atleast_2d(whole).shape
    top = left = 0
    if differs is not None and differs.any():
        row, column = divmod(int(differs.argmax()), columns)
        top, left = row - row % MOST_ROWS, column - column % MOST_COLUMNS

    def window(array: "np.ndarray | None", kind: str) -> bytes:
        if array is None:
            return b""
        cells = array.reshape(rows, columns)[top : top + MOST_ROWS, left : left + MOST_COLUMNS]
        return cells.astype(kind).tobytes()

    return ValuePreview(
        shape=whole.shape,
        rows=min(MOST_ROWS, rows - top),
        columns=min(MOST_COLUMNS, columns - left),
        yours=window(got, "<f4"),
        expected=window(expected, "<f4"),
        differs=window(differs, "u1"),
        first_row=top,
        first_column=left,
        caption=caption,
    )
