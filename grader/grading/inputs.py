"""The data, roster and course file of a `grade`. The gradebook keeps a copy for runs that leave them out."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Self

from msgspec import Struct

from grader.course.gradebook import Gradebook
from grader.errors import GraderError
from grader.files.tables import LIMIT_MB
from grader.files.text import read_bytes

KINDS = ("data", "roster", "config")


class Copy(Struct, frozen=True):
    name: str
    named: bool  # by the instructor, and not just found among the submissions
    content: bytes


class Inputs:
    """The paths that it gives can be read until it is closed."""

    def __init__(self, book: Gradebook | None, out: Path, forget: Collection[str]) -> None:
        if unknown := set(forget) - set(KINDS):
            raise GraderError(f"Cannot forget '{min(unknown)}'. Choose from: {', '.join(KINDS)}.")
        self.remarks: list[str] = []
        self._book, self._forget = book, forget
        self._unpacked = out / ".kept"  # here, so that the next run clears up after a kill
        self._new: dict[str, Copy | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._book:
            shutil.rmtree(self._unpacked, ignore_errors=True)

    def path(self, kind: str, given: Path | None, found: Path | None = None) -> Path | None:
        """What the instructor names now, else what they named before, else what the submissions bring."""
        stored = self._book.fact("inputs", kind, Copy) if self._book else None
        kept = None if kind in self._forget else stored
        path = given or (None if kept and kept.named else found)
        if kept and not path:
            self.remarks.append(
                f"No --{kind} was given, so the gradebook's copy of {kept.name} is still in use"
                f"{f', and not {found}' if found else ''}. Pass --{kind} to replace it, or --forget {kind}."
            )
            (self._unpacked / kind).mkdir(parents=True, exist_ok=True)
            (self._unpacked / kind / kept.name).write_bytes(kept.content)
            return self._unpacked / kind / kept.name
        copy = None
        if path:
            named = not (found and found.resolve() == path.resolve())
            copy = Copy(path.name.encode(errors="replace").decode(), named, read_bytes(path, limit_mb=LIMIT_MB))
        if copy != stored:
            self._new[kind] = copy
        return path

    @property
    def changed(self) -> bool:
        return bool(self._new)

    def keep_in(self, book: Gradebook) -> None:
        for kind, copy in self._new.items():
            book.keep("inputs", kind, copy)
