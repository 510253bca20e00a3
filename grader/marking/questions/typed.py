"""Answers as people type them: any letter case, spaces, `8,0`, `A)`, a list or one text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from grader.columns import Table
from grader.exercise.model import ANSWERS
from grader.files.tables import parse_number, simplified
from grader.language import Text
from grader.running.records import Opaque, Run, Value

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SEPARATORS = re.compile(r"[,;/&+|]|(?<![\w.-])(?:and|und)(?![\w.-])", re.IGNORECASE)
_NUMBER_AMONG_WORDS = re.compile(
    r"(?:[^\W\d]+\.? ?=? ?)??([-+−]?[\d.,]+(?:[eE][-+]?\d+)?)(?: [^\W\d]+)*"
)  # PC1, n = 259
_ARTICLES = ("the", "der", "die", "das")
MOST_WORDS = 50
_PLACEHOLDERS = ("", "?", "??", "???", "...", "…", "nan")


def answer_to(task_id: str, run: Run) -> Value | None:
    return entry(run.values.get(ANSWERS), task_id)


def entry(answers: Value | None, key: str) -> Value | None:
    """None also stands for an entry that was left as the starter gave it."""
    if not isinstance(answers, dict):
        return None
    spellings = [key] if key in answers else [k for k in answers if folded(k) == folded(key)]
    value = answers[spellings[-1]] if spellings else None
    return value if value is not None and (isinstance(value, dict) or pieces(value)) else None


def pieces(value: Value) -> list[str]:
    """A value as a flat list of texts."""
    if isinstance(value, str):
        return [] if value.strip().lower() in _PLACEHOLDERS else [value.strip()]
    if isinstance(value, Opaque):
        return [f"<{value.type_name}>"]
    if isinstance(value, np.ndarray):
        return [f"{number:.12g}" for number in value.ravel()[:1000].real.tolist() if number == number]
    if isinstance(value, Table):
        first = value.take(np.arange(min(value.rows, 1000)))
        parts = (c.labels() if not c.is_numeric else [c.cells] for c in first.columns)
        return [piece for part in parts for piece in pieces(list(part))]
    entries = value.values() if isinstance(value, dict) else value
    return [piece for part in entries for piece in pieces(part)]


def as_typed(value: Value) -> str:
    if isinstance(value, np.ndarray) and value.size == 1 and value.real.item() % 1:
        return f"{value.real.item():.6g}"
    return ", ".join(pieces(value))[:200]


def items(value: Value) -> list[str]:
    """The folded members of a list, or of one text with commas, slashes, "and" or only spaces between them."""
    parts = [part for piece in pieces(value) for part in _SEPARATORS.split(piece) if part.strip()]
    return [word for word in map(_letters, parts[0].split() if len(parts) == 1 else parts) if word]


def names_by_spelling(words: Mapping[str, Text]) -> dict[str, str]:
    """Of a closed set of names, each with the sheet's words for it."""
    return {
        _letters(spelling): name
        for name, text in words.items()
        for spellings in (text.values() if isinstance(text, dict) else [text])
        for spelling in spellings.split(",")
    } | {_letters(name): name for name in words}


def chosen(value: Value, known: Mapping[str, str]) -> list[str]:
    """The names that an answer picks, from those known by their spellings. Empty if any part of it is none."""
    found = []
    for part in (part for piece in pieces(value) for part in _SEPARATORS.split(piece)):
        rest = [word for word in map(_letters, part.split()) if word][:MOST_WORDS]
        while rest:
            length = next((count for count in range(len(rest), 0, -1) if "".join(rest[:count]) in known), 0)
            if length:
                found.append(known["".join(rest[:length])])
            elif rest[0] not in _ARTICLES:
                return []
            rest = rest[length or 1 :]
    return found


def number(value: Value) -> float | None:
    typed = pieces(value)
    found = _NUMBER_AMONG_WORDS.fullmatch(typed[0]) if len(typed) == 1 else None
    return parse_number(found[1]) if found else None


def folded(text: str) -> str:
    return _letters(text) or text.strip()


@lru_cache(4096)
def _letters(text: str) -> str:
    return simplified(text).translate(_UMLAUTS)
