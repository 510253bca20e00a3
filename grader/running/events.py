"""What a harness, inside the student's process, is given and what it may say back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from grader.running.records import Figure, Language, Problem, Request, Value


@dataclass(frozen=True)
class Cell:
    source: str
    number: int | None = None  # of a notebook's code cell
    first_line: int = 1  # in the file, for scripts and Markdown documents
    condition: str = ""  # R code, from a chunk's `eval` option, that can switch the cell off


@dataclass(frozen=True)
class Script:
    """The code of a submission in any format. A plain script is one cell."""

    language: Language
    file: str  # relative to the working directory
    cells: tuple[Cell, ...]
    notebook: bool = False  # a syntax error skips only its cell

    @property
    def source(self) -> str:
        return "\n".join(cell.source for cell in self.cells)


class Sink(Protocol):
    """Each call has left the process when it returns, so it survives a crash or a kill right after."""

    def at(self, cell: int | None, line: int, source: str) -> None:
        """The statement that starts now: the place shown if the run is ended from outside."""

    def value(self, name: str, value: "Value | None") -> None:
        """The latest value of a wanted variable. None takes an earlier one back."""

    def returned(self, key: str, value: Value) -> None: ...

    def figure(self, number: int, figure: Figure) -> None:
        """A later figure with the same number replaces the earlier one."""

    def problem(self, problem: Problem) -> None: ...

    def names(self, top_level: list[str], inside_functions: dict[str, str]) -> None: ...


Encore = Callable[[Request], None]
"""Runs the script once more in the same process, on the hidden data and with the same sink."""


class Harness(Protocol):
    """A language. Its module in `running/harness/` has these functions."""

    def warm(self) -> None:
        """Load the language in the worker, once, before any fork. Raises LanguageMissing."""

    def rehearse(self, request: Request, sink: Sink) -> None:
        """In the worker, once many runs are sure to come: do now what would slow each of them down."""

    def preload(self, script: Script) -> None:
        """In the worker, before the fork: load well-known packages that the script names. Runs none of it."""

    def readable_paths(self) -> list[str]:
        """Where the language and its packages are installed."""

    def execute(self, script: Script, request: Request, sink: Sink) -> Encore | None:
        """In the student's process, whose working directory holds the student's and the data files."""
