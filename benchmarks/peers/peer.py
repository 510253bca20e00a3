"""What the peers share: an environment of their own, the files that their tests need, and the check."""

import os
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from benchmarks.classes import DATA, NUMERIC, SOURCE, Student
from benchmarks.measuring import Command, Cost, Invalid, measure

WORK = Path(__file__).resolve().parent.parent / ".work"
SAME_VERSIONS = ("numpy", "pandas", "matplotlib")
SUPPORT = (DATA.name, "checks.py", "expected.pickle")


class Peer(ABC):
    name: str
    requirements: tuple[str, ...]

    @abstractmethod
    def prepare(self, students: Sequence[Student], folder: Path) -> list[Command]:
        """Does the instructor's set-up, which is not timed. Returns the commands that grade."""

    @abstractmethod
    def scores(self, folder: Path) -> dict[str, dict[str, float]]:
        """By student and task."""

    @property
    def home(self) -> Path:
        return WORK / "environments" / self.name

    def install(self) -> str:
        """Returns the version. A second call finds nothing to do."""
        if not (self.home / "bin" / "pip").exists():
            Command([sys.executable, "-m", "venv", self.home]).run()
        pins = [f"{package}=={version(package)}" for package in SAME_VERSIONS]
        self.python("-m", "pip", "install", "--compile", *self.requirements, *pins).run()
        asking = f"from importlib.metadata import version; print(version({self.name!r}))"
        return self.python("-c", asking).run().strip()

    def python(self, *words: str | Path, folder: Path | None = None) -> Command:
        # The user's own kernels and start-up files must not take part.
        settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        private = {name: str(self.home / name.lower()) for name in settings}
        path = f"{self.home / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return Command([self.home / "bin" / "python", *words], folder, private | {"PATH": path})

    def write_support(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(DATA, folder)
        shutil.copy(Path(__file__).with_name("checks.py"), folder)
        self.python("checks.py", SOURCE / "solution.py", *NUMERIC, folder=folder).run()

    def grade(self, students: Sequence[Student], folder: Path) -> Cost:
        cost = measure(*self.prepare(students, folder))
        scores = self.scores(folder)
        for student in students:
            expected = {task: int(task not in student.fails()) for task in NUMERIC}
            if (given := scores.get(student.id)) != expected:
                raise Invalid(f"{self.name}: {student.file} should get {expected}, but got {given}")
        return cost
