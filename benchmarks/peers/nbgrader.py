"""nbgrader. `autograde` takes one notebook at a time, so each core gets a course with its own gradebook."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.classes import NUMERIC, Student, notebook
from benchmarks.measuring import CORES, Command
from benchmarks.peers.peer import Peer

SCORES = """\
import json
from nbgrader.api import Gradebook

with Gradebook("sqlite:///gradebook.db") as book:
    sheets = book.notebook_submissions("sheet", "pca")
    print(json.dumps([(s.student.id, grade.name, grade.score) for s in sheets for grade in s.grades]))
"""


class Nbgrader(Peer):
    name = "nbgrader"
    requirements = ("nbgrader", "ipykernel")

    def prepare(self, students: Sequence[Student], folder: Path) -> list[Command]:
        return [
            self._course(students[core::CORES], folder / f"course-{core}") for core in range(min(CORES, len(students)))
        ]

    def _course(self, students: Sequence[Student], course: Path) -> Command:
        self.write_support(course / "source" / "pca")
        (course / "source" / "pca" / "sheet.ipynb").write_text(json.dumps(_tests()))
        self.python("-m", "nbgrader", "generate_assignment", "pca", folder=course).run()
        released = json.loads((course / "release" / "pca" / "sheet.ipynb").read_bytes())
        for student in students:
            handed_in = json.loads(student.file.read_bytes())
            handed_in["cells"] += released["cells"]
            place = course / "submitted" / student.id / "pca"
            place.mkdir(parents=True)
            (place / "sheet.ipynb").write_text(json.dumps(handed_in))
        return self.python("-m", "nbgrader", "autograde", "pca", "--quiet", folder=course)

    def scores(self, folder: Path) -> dict[str, dict[str, float]]:
        scores: dict[str, dict[str, float]] = defaultdict(dict)
        for course in folder.iterdir():
            printed = self.python("-c", SCORES, folder=course).run()
            for student, task, score in json.loads(printed.splitlines()[-1]):
                scores[student][task] = score
        return scores


def _tests() -> dict:
    sheet = notebook([f"from checks import passes\nassert passes({task!r}, globals())" for task in NUMERIC])
    graded = {"grade": True, "solution": False, "locked": True, "points": 1, "schema_version": 3}
    for task, cell in zip(NUMERIC, sheet["cells"], strict=True):
        cell.update(id=f"test-{task}", metadata={"nbgrader": graded | {"grade_id": task}})
    return sheet
