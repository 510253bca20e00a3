import json
import re

import jsonschema
import pytest
import yaml

from grader import GraderError
from grader.authoring.json_schema import exercise_schema
from grader.exercise.loading import load_exercise
from grader.exercise.source import built_in_ids
from grader.files import bundled

SOLVER = "def total(): return 3\ndef half(total): return total / 2\n"


def refusal(*arguments, **options):
    with pytest.raises(GraderError) as error:
        load_exercise(*arguments, **options)
    return str(error.value)


def test_all_mistakes_are_reported_together_with_line_and_suggestion(exercise_folder):
    definition = """title: Sums
tasks:
  - {id: total, pionts: 2}
  - id: half
    compare: eigenvector
  - {id: totl}
  - {id: why, options: {a: A, b: B}, answer: c}
title: Again
"""
    lines = refusal(exercise_folder(definition, SOLVER)).splitlines()
    expected = [
        (3, "'points'?"),
        (5, "'eigenvectors'?"),
        (6, "'total'?"),
        (7, "no option 'c'"),
        (8, "line 1"),
    ]
    assert len(lines) == len(expected)
    for line, (number, words) in zip(lines, expected, strict=True):
        assert f"exercise.yaml, line {number}:" in line
        assert words in line


def test_an_author_gets_what_they_meant(exercise_folder):
    definition = (
        "title: no\ntasks:\n- {id: total, tolerance: {absolute: 1e-6}}\n- {id: q, options: {yes: 1, no: 2}, answer: no}"
    )
    exercise = load_exercise(exercise_folder(definition, SOLVER))
    assert exercise.sheet.title == "no"
    assert exercise.task_settings["total"].tolerance.absolute == 1e-6
    assert exercise.file.tasks[1].right_options == ["no"]


def test_settings_apply_in_order(exercise_folder, tmp_path):
    config = tmp_path / "course.yaml"
    config.write_text(
        "language: de\nreveal: verdicts\ncredit: {carried: 0.1, mistake: 0.2}\ntolerance: {relative: 0.1}"
    )
    definition = """
title: T
settings: {reveal: hints, credit: {carried: 0.3}}
tasks: [{id: total}, {id: half, credit: {carried: 0.4}, tolerance: {decimals: 1}}]
"""
    exercise = load_exercise(exercise_folder(definition, SOLVER), config=config, flags={"reveal": "answers"})
    total, half = exercise.task_settings.values()
    assert (total.language, total.reveal, total.limits.seconds) == ("de", "answers", 30)
    assert (total.credit.carried, half.credit.carried, half.credit.mistake) == (0.3, 0.4, 0.2)
    assert (total.tolerance.relative, half.tolerance.relative, half.tolerance.decimals) == (0.1, None, 1)


@pytest.mark.parametrize(
    ("solver", "says"),
    [
        ("def total(:\n", "solver.py, line 1: SyntaxError"),
        ("x = 1\nimport nothing_like_it", "solver.py, line 2: ModuleNotFoundError"),
        ("def total(dta): return 1", "the parameter 'dta'"),
        ("def total(half): return 1\ndef half(total): return 1", "needs itself"),
        ("def total(a): return 1\ndef a(b): return 1\ndef b(a): return 1", "'a' needs itself"),
        (
            "import grader\ndef total(): return 1\n@grader.mistake('odd', of=total)\ndef _(): return 2",
            "has no text",
        ),
    ],
)
def test_faults_of_a_solver_are_named(exercise_folder, solver, says):
    assert says in refusal(exercise_folder("title: T\ntasks: [{id: total}]", solver))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("limits: {seconds: -1}\nlangauge: de", "'language'?"),
        ("limits:\n\tseconds: 1", "line 2"),
        ("jobs: 1\nlanguage:\xa0de\nreveal: hints", "line 2: this has a no-break space"),
        ('language: "$\\times$"', "single quotes"),
        ("a: " + "[" * 100_000, "nest"),
        ("# " + "x" * 2**20, "larger than 1 MB"),
    ],
    ids=["values", "tab", "pasted", "escape", "depth", "size"],
)
def test_faults_of_a_course_file_are_named(tmp_path, text, says):
    (tmp_path / "course.yaml").write_text(text, "utf-8")
    assert says in refusal("least-squares", config=tmp_path / "course.yaml")


def test_a_misspelt_id_gets_a_suggestion():
    assert "'dimension-reduction'?" in refusal("dimension_reducton")


def test_the_published_schema_is_current_and_tells_right_from_wrong():
    published = json.loads((bundled.EXERCISES / "exercise.schema.json").read_text())
    assert published == json.loads(exercise_schema())
    validator = jsonschema.Draft202012Validator(published)
    for id in built_in_ids():
        text = (bundled.EXERCISES / id / "exercise.yaml").read_text("utf-8")
        # Editors read 1e-4 as a number; PyYAML needs a point for that.
        validator.validate(yaml.safe_load(re.sub(r" (\d)e-", r" \1.0e-", text)))
    assert not validator.is_valid({"title": "T", "tasks": [{"id": "a", "tolerance": {"decimal": 2}}]})
