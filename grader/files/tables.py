"""Tables as people save them: any separator, a title above the header, empty rows, CSV or XLSX."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from grader.errors import GraderError
from grader.files.text import decode

SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # rows
LIMIT_MB = 256
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")


@dataclass(frozen=True)
class Table:
    source: str  # the file, for messages
    header: list[str]
    rows: list[list[str]]  # stripped cells, at least as many as the header has
    lines: list[int]  # where each row stands in the file
    header_line: int
    separator: str  # empty for a workbook


def simplified(name: str) -> str:
    """A column name without the differences that people do not mean: case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def read_table(content: bytes, source: str, recognises: Callable[[str], bool]) -> Table:
    """The header is the first row with the most cells that `recognises` accepts."""
    if content.startswith(b"PK\x03\x04"):
        readers = {"": lambda: iter(_workbook_rows(content, source))}
    else:
        text = decode(content)
        readers = {s: lambda s=s: _text_rows(text, s, source) for s in SEPARATORS}  # type: ignore[misc]
    starts = [
        (sum(map(recognises, cells)), -index, len(cells), separator)
        for separator, reader in readers.items()
        for index, (_, cells) in enumerate(islice(reader(), HEADER_WITHIN))
    ]
    if not starts:
        raise GraderError(f"{source}: the file holds no table. Save it as CSV, with a header row.")
    _, above, _, separator = max(starts, key=lambda start: start[:3])
    (header_line, header), *body = islice(readers[separator](), -above, None)
    body = [(line, cells) for line, cells in body if cells != header]
    rows = [cells + [""] * (len(header) - len(cells)) for _, cells in body]
    return Table(source, header, rows, [line for line, _ in body], header_line, separator)


def parse_number(text: str) -> float | None:
    """A number typed with a decimal point or a decimal comma."""
    text = text.strip().replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _text_rows(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise GraderError(
            f"{source}, line {reader.line_num}: {error}. Look for a quotation mark that is never closed."
        ) from None


def _workbook_rows(content: bytes, source: str) -> list[tuple[int, list[str]]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LIMIT_MB << 20:
                raise ValueError(f"it unpacks to more than {LIMIT_MB} MB")
        sheet = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets[0]
        rows = [
            ["" if v is None else str(v).strip() for v in row] for row in sheet.iter_rows(values_only=True)
        ]
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise GraderError(f"{source}: not a readable workbook ({error}). Save it as CSV.") from None
    return [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
