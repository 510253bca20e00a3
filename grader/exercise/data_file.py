"""A data file, read however it was saved, as a clean copy and in its owner's own form."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.errors import GraderError
from grader.exercise.numerals import MISSING, decimal_marks, is_numeric, with_points
from grader.files.tables import Table, read_table, simplified
from grader.files.text import decode, encoding_of

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_PROBLEMS = 10
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_GERMAN_DATE = re.compile(r"^(\d\d?)\.(\d\d?)\.(\d{4})")
_SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt\w*|ergebnis|mean|average|mittelwert|durchschnitt):?", re.I)


@dataclass(frozen=True)
class Column:
    name: str
    numeric: bool
    dates: bool  # written as 2027-01-15
    gaps: bool  # the author's own file has missing values here, so they are part of the exercise


@dataclass(frozen=True)
class DataFile:
    columns: list[Column]
    clean: bytes  # the exercise's columns, commas and decimal points
    own_form: "OwnForm | None"  # if a script written for the file as it was saved could fail on the clean copy

    def frame(self) -> "DataFrame":
        import pandas as pd

        texts = {column.name: str for column in self.columns if not column.numeric}
        return pd.read_csv(io.BytesIO(self.clean), dtype=texts)


@dataclass(frozen=True)
class OwnForm:
    """How a file was saved."""

    columns: list[Column]
    saved: bytes
    table: Table
    positions: list[int]  # of the exercise's columns in the table
    decimal_commas: set[int]

    @property
    def is_clean(self) -> bool:
        table = self.table
        plain = table.separator == "," and table.header == [column.name for column in self.columns]
        unbroken = table.header_line == 1 and table.lines[-1] == len(table.rows) + 1
        return plain and unbroken and not self.decimal_commas and encoding_of(self.saved) == "utf_8"

    def filled_with(self, clean: bytes) -> bytes:
        """Other data with as many rows, saved just as this file was."""
        rows = [list(row) for row in self.table.rows]
        for row, values in zip(rows, list(csv.reader(io.StringIO(clean.decode())))[1:], strict=True):
            for position, value in zip(self.positions, values, strict=True):
                row[position] = value.replace(".", ",") if position in self.decimal_commas else value
        if not self.table.separator:
            return self._in_workbook(rows)
        lines = decode(self.saved).split("\n")
        for line, row in reversed(list(zip(self.table.lines, rows, strict=True))):
            spanned = 1 + sum(cell.count("\n") for cell in row)
            lines[line - 1 : line - 1 + spanned] = [_as_csv([row], self.table.separator).removesuffix("\n")]
        text = "\n".join(lines)
        mark = "\ufeff" if self.saved.startswith(b"\xef\xbb\xbf") else ""
        return (mark + text).encode(encoding_of(self.saved), "replace")

    def _in_workbook(self, rows: list[list[str]]) -> bytes:
        from openpyxl import load_workbook

        book = load_workbook(io.BytesIO(self.saved), data_only=True)
        sheet = next(s for s in book.worksheets if s.sheet_state == "visible" and s.max_row >= self.table.lines[-1])
        for line, row in zip(self.table.lines, rows, strict=True):
            for column, position in zip(self.columns, self.positions, strict=True):
                text = row[position]
                value = float(text.replace(",", ".")) if column.numeric and text else text
                sheet.cell(line, position + 1, value)
        book.save(content := io.BytesIO())
        return content.getvalue()


def read_data(content: bytes, source: str, like: Sequence[Column] | None = None) -> DataFile:
    """The author's own file, or with `like` one that stands in for it and must have its columns."""
    wanted = {simplified(column.name) for column in like or ()}
    table = read_table(content, source, (lambda cell: simplified(cell) in wanted) if like else _could_be_name)
    if not table.rows:
        raise GraderError(f"{source}: there are no rows below the header. Add the data.")
    cells = [list(column) for column in zip(*table.rows, strict=False)]
    if like is None:
        positions = [p for p, name in enumerate(table.header) if name]
        like = [
            Column(table.header[p], is_numeric(cells[p]), _are_dates(cells[p]), not MISSING.isdisjoint(cells[p]))
            for p in positions
        ]
        _refuse(_repeated(table, [column.name for column in like]))
    else:
        positions = _find_columns(table, like)
    _refuse(
        f"{source}, line {line}: there are more cells than the header has. "
        "With decimal commas, separate the cells with semicolons."
        for line, row in zip(table.lines, table.rows, strict=True)
        if any(row[len(table.header) :])
    )
    _refuse(
        f"{source}, line {line}: this row is a '{cell}' of the others, not an observation. Delete it."
        for line, row in zip(table.lines[-3:], table.rows[-3:], strict=True)
        for cell, column in zip(row, cells, strict=False)
        if _SUMMARY.fullmatch(cell) and column.count(cell) == 1
    )
    marks = decimal_marks(table, {p: cells[p] for p, c in zip(positions, like, strict=True) if c.numeric})
    problems: list[str] = []
    clean = []
    for column, position in zip(like, positions, strict=True):
        values, bad = with_points(cells[position], marks[position]) if column.numeric else (cells[position], [])
        if column.dates:
            values = [_GERMAN_DATE.sub(lambda d: f"{d[3]}-{d[2]:0>2}-{d[1]:0>2}", cell) for cell in values]
            bad = [row for row, cell in enumerate(values) if cell and not _DATE.match(cell)]
        if not column.gaps:
            gaps = MISSING if column.numeric else {""}
            bad = sorted(bad + [row for row, cell in enumerate(cells[position]) if cell in gaps])
        problems += [_bad_cell(table, row, position, column) for row in bad[: MOST_PROBLEMS + 1]]
        clean.append(values)
    _refuse(problems)
    text = _as_csv([[column.name for column in like], *zip(*clean, strict=True)], ",")
    commas = {position for position, mark in marks.items() if mark == ","}
    form = OwnForm(list(like), content, table, positions, commas)
    return DataFile(list(like), text.encode(), None if form.is_clean else form)


def _are_dates(cells: Sequence[str]) -> bool:
    return any(cells) and all(_DATE.match(cell) for cell in cells if cell)


def _could_be_name(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]", cell)) and not is_numeric([cell])


def _find_columns(table: Table, columns: Sequence[Column]) -> list[int]:
    header = [simplified(name) for name in table.header]
    names = [simplified(column.name) for column in columns]
    if absent := [column.name for column, name in zip(columns, names, strict=True) if name not in header]:
        raise GraderError(
            f"{table.source}, line {table.header_line}: no column {', '.join(map(repr, absent))}. "
            f"The header has {', '.join(map(repr, table.header[:30]))}. Add or rename the column."
        )
    _refuse(_repeated(table, [name for name in table.header if simplified(name) in names]))
    return [header.index(name) for name in names]


def _repeated(table: Table, names: list[str]) -> list[str]:
    keys = [simplified(name) for name in names]
    place = f"{table.source}, line {table.header_line}"
    return [f"{place}: the column '{n}' is there twice. Keep one." for i, n in enumerate(names) if keys[i] in keys[:i]]


def _bad_cell(table: Table, row: int, position: int, column: Column) -> str:
    cell = table.rows[row][position]
    wanted = "a date such as 2027-01-15" if column.dates else "a number"
    what = "the value is missing" if cell in MISSING else f"'{cell[:40]}' is not {wanted}"
    place = f"{table.source}, line {table.lines[row]}, column '{table.header[position]}'"
    return f"{place}: {what}. Enter the value or delete the row."


def _refuse(problems: Iterable[str]) -> None:
    if found := list(problems):
        more = ["... and more."] if len(found) > MOST_PROBLEMS else []
        raise GraderError("\n".join(found[:MOST_PROBLEMS] + more))


def _as_csv(rows: Iterable[Sequence[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()
