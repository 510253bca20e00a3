"""What was stored in format 1 must work in every later version. Never write these fixtures again."""

from pathlib import Path

import pytest

STORED = Path(__file__).parent / "format-1"
CODE = "import pandas as pd\nsd = pd.read_csv('values.csv').x.std(ddof=0)\nanswers = {'unit': 'a', 'size': {'n': 4}}"


@pytest.mark.parametrize(("kind", "questions"), [("exercise", "correct"), ("handout", "pending")])
def test_format_1_opens_whole(assess, kind, questions):
    sd, *others = assess(CODE, STORED / kind).tasks
    assert (sd.score, sd.max_score, sd.mistakes) == (1, 4, ("sd-with-n",))
    assert [task.verdict for task in others] == [questions] * 2
