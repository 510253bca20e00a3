"""An instructor's data, however it was saved."""

import pandas as pd
import pytest

from grader import GraderError
from grader.exercise.loading import load_exercise
from grader.grading.job import Job
from tests.pca import DATA, lost, script

TEXT = DATA.read_text()
FRAME = pd.read_csv(DATA)
HYPHENS = FRAME.rename(columns=lambda name: name.replace(".", "-"))
GERMAN = HYPHENS.assign(site="Köln").to_csv(sep=";", decimal=",", index=False)
GROUPED = FRAME.assign(**{"V.HC.left": FRAME["V.HC.left"].map("{:,.1f}".format)})
SAVED = {
    "semicolons and decimal commas": GERMAN.encode("cp1252"),
    "BOM and CRLF": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": TEXT.replace(",", "\t").encode("utf-16"),
    "other spellings": FRAME.rename(columns=lambda name: name.upper().replace(".", "_")).to_csv().encode(),
    "other order": FRAME.iloc[:, ::-1].to_csv(index=False).encode(),
    "a title and blank rows": ("Export, 2027\n\n" + TEXT.replace("\nsubA01", "\n,,,,,,,,\nsubA01") + "\n\n").encode(),
    "thousands separators": GROUPED.to_csv(index=False).encode(),
}


def key(path, seed=0):
    return Job.create(load_exercise("dimension-reduction"), data=path, seed=seed, isolate=False).keys.shared


@pytest.mark.parametrize("form", SAVED)
def test_any_saved_form_is_the_same_data(tmp_path, form):
    (tmp_path / "mine.csv").write_bytes(SAVED[form])
    pd.testing.assert_frame_equal(key(tmp_path / "mine.csv").given.frames[DATA.name], FRAME)


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("mine.csv", 'read_csv("FADE_SAME.csv")'),
        (
            "mine.csv",
            'read_csv("data/mine.csv", sep=";", decimal=",", encoding="cp1252").rename(columns=dotted)',
        ),
        ("mine.xlsx", 'read_excel("mine.xlsx").rename(columns=dotted)'),
    ],
)
def test_scripts_for_the_clean_and_for_the_saved_form_keep_their_marks(assess, tmp_path, name, reading):
    (tmp_path / "mine.csv").write_bytes(SAVED["semicolons and decimal commas"])
    HYPHENS.to_excel(tmp_path / "mine.xlsx", index=False)
    code = "dotted = lambda name: name.replace('-', '.')\n" + script().replace('read_csv("FADE_SAME.csv")', reading)
    assert lost(assess(code, data=tmp_path / name)) == {}


@pytest.mark.parametrize(
    ("frame", "says"),
    [
        (FRAME.drop(columns="age"), "line 1: no column 'age'"),
        (
            FRAME.assign(age=FRAME["age"].where(FRAME.index != 3)),
            "line 5, column 'age': the value is missing",
        ),
        (FRAME.assign(age=FRAME["age"].astype(str).where(FRAME.index != 0, "old")), "'old' is not a number"),
        (FRAME.assign(AGE=1), "twice"),
        (pd.concat([FRAME, FRAME[:1].assign(subject="Total")]), "line 285: this row is a 'Total'"),
        (FRAME.iloc[:0], "no rows"),
        (FRAME.iloc[:5], "only 5 subjects"),
        (FRAME.assign(memory=1.0), "finite"),
        (FRAME.assign(memory=FRAME["V.HC.left"] + FRAME.index), "'positive_pair'"),
    ],
)
def test_unfit_data_is_refused_with_place_and_reason(tmp_path, frame, says):
    frame.to_csv(tmp_path / "mine.csv", index=False)
    with pytest.raises(GraderError, match=r"mine\.csv") as error:
        key(tmp_path / "mine.csv")
    assert says in str(error.value)


def test_hidden_data_has_the_same_shape_and_repeats_with_its_seed():
    first, again, other = (key(None, seed).hidden.frames[DATA.name] for seed in (5, 5, 6))
    assert first.shape == FRAME.shape
    assert first[["subject", "age"]].equals(FRAME[["subject", "age"]])
    assert first.equals(again)
    assert not first.equals(other)
