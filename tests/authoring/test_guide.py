import json
import re
import shlex

from grader.cli.main import main
from grader.files import bundled

STEP = re.compile(r"(Add to )?(?:`([\w./-]+)`:\n\n)?```(sh|python|yaml)\n(.*?)```", re.DOTALL)


def test_the_guides_commands_lead_to_a_graded_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for adding, file, kind, text in STEP.findall((bundled.ROOT / "docs" / "authoring.md").read_text("utf-8")):
        if kind == "sh":
            for command in text.splitlines():
                assert main(shlex.split(command)[1:]) == 0, command
        else:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            with open(file, "a" if adding else "w") as target:
                target.write(text)
    (kim,) = json.loads((tmp_path / "grades" / "results.json").read_text())
    assert (kim["score"], kim["max_score"], kim["tasks"][0]["mistake"]) == (4, 5, "axes-swapped")
    assert main(["check", "handout", "course/least-squares/solution.py"]) == 0


def test_a_new_exercise_has_three_values_and_a_question_in_thirty_lines(tmp_path):
    assert main(["new", str(tmp_path / "week-1")]) == 0
    assert sum(len((tmp_path / "week-1" / f).read_text().splitlines()) for f in ("exercise.yaml", "solver.py")) <= 30
    assert main(["new", str(tmp_path / "week-1")]) == 2


def test_a_private_copy_works_from_anywhere(tmp_path, capsys):
    assert main(["new", str(tmp_path / "mine"), "--from", "least-squares"]) == 0
    capsys.readouterr()
    assert main(["check", str(tmp_path / "mine"), str(tmp_path / "mine" / "solution.py"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["exercise"] == "mine"
