"""What the file exports share: who gets a grade, who does not, and how that is said."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from grader.course.gradebook import Gradebook
from grader.course.submission import Roster
from grader.errors import GraderError
from grader.marking.result import Result

NOT_GRADED = {"missing": "handed in nothing", "review": "waits for a person; see `grader review`"}


class Selection:
    """The results that may go to an LMS, by roster id, and the reasons why the others do not."""

    def __init__(self, book: Gradebook, kind: str, needed: str) -> None:
        roster = book.roster
        if roster is None or roster.kind != kind:
            raise GraderError(
                f"{book.folder}: this export fills in {needed}, and run `grader grade` again with that file "
                "as --roster. If the submissions came from `grader lms pull`, use `grader lms push` instead."
            )
        self.roster: Roster = roster
        self.graded: dict[str, Result] = {}
        self._left_out: dict[str, list[str]] = {}
        for result in book.results():
            members = book.members(result.student)
            if not members:
                self.leave_out(result.student, result.name, f"is not in {roster.file_name}")
            for member in members:
                if result.status == "graded":
                    self.graded[member.id] = result
                else:
                    self.leave_out(member.id, member.name, NOT_GRADED[result.status])

    def take(self, student: str) -> Result | None:
        return self.graded.pop(student, None)

    def leave_out(self, student: str, name: str, why: str) -> None:
        self._left_out.setdefault(why, []).append(label(student, name))

    def left_out(self) -> list[str]:
        """Once all rows are written. No grade may go missing without a word."""
        for student in list(self.graded):
            self.leave_out(student, self.graded.pop(student).name, f"no usable row in {self.roster.file_name}")
        return [f"Left out ({why}): {', '.join(names)}" for why, names in self._left_out.items()]


def label(student: str, name: str) -> str:
    return " ".join(f"{name} ({student})".split()) if name else student


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Half a file must never be uploaded."""
    if path.is_dir():
        raise GraderError(f"{path}: this is a folder. Give --to the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
