"""otter-grader without Docker. Two processes call its Python API, which spares `otter run`'s start-up."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.classes import NUMERIC, Student
from benchmarks.measuring import CORES, Command
from benchmarks.peers.peer import SUPPORT, Peer

TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = "{task}"

@test_case(points=1)
def test(env):
    from checks import passes
    assert passes("{task}", env)
"""
DRIVER = """\
import json, pathlib, sys

from otter.api import grade_submission

for notebook in sys.argv[1:]:
    results = grade_submission(notebook, "autograder.zip", quiet=True)
    scores = {name: test.score for name, test in results.results.items()}
    pathlib.Path(pathlib.Path(notebook).stem + ".json").write_text(json.dumps(scores))
"""


class Otter(Peer):
    name = "otter-grader"
    requirements = ("otter-grader[grading]",)

    def prepare(self, students: Sequence[Student], folder: Path) -> list[Command]:
        self.write_support(folder)
        (folder / "tests").mkdir()
        for task in NUMERIC:
            (folder / "tests" / f"{task}.py").write_text(TEST.format(task=task))
        (folder / "driver.py").write_text(DRIVER)
        self.python("-m", "otter", "generate", *SUPPORT, folder=folder).run()
        files = [student.file for student in students]
        return [self.python("driver.py", *files[core::CORES], folder=folder) for core in range(CORES)]

    def scores(self, folder: Path) -> dict[str, dict[str, float]]:
        return {file.stem: json.loads(file.read_bytes()) for file in folder.glob("*.json")}
