import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.files.text import decode

CODE = ["X = data[variables].to_numpy()", "\n", " = w[::-1]", "# ", "print(", "'", "1,2;3"]


@pytest.mark.parametrize(
    ("encoding", "letters"),
    [("utf-8", "λäöüßÄ€→²±°“”–µ×✓😀"), ("utf-16", "λä€→😀"), ("utf-8-sig", "λä€"), ("cp1252", "äöü")],
)
@settings(max_examples=200, derandomize=True)
@given(data=st.data())
def test_text_is_read_as_it_was_saved_however_unlike_prose_it_is(encoding, letters, data):
    text = "".join(data.draw(st.lists(st.sampled_from([*CODE, *letters]), min_size=1, max_size=40)))
    assert decode(text.encode(encoding)) == text
