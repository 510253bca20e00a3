"""What Moodle's grading worksheet says in words."""

import re

IDENTIFIER = re.compile(r"(?:Participant|Teilnehmer(?:[/:*_]?in)?) ?([0-9]+)", re.I)
_DRAFT = re.compile(r"Draft|Entwurf|Reopened|Erneut geöffnet|Wieder ?geöffnet", re.I)
_EXTENSION = re.compile(r"(?:Extension granted until|Verlängertes Abgabeende bis):? *(.*)", re.I)
_LATE = re.compile(r"(?:late|zu spät|verspätet)$", re.I)
_MENTIONS_DEADLINE = re.compile(r"\b(?:late|overdue|zu spät|verspätet|überfällig)\b", re.I)
_AMOUNT = re.compile(r"\b(\d{1,6}) ?(year|jahr|day|tag|hour|stunde|min|se[ck])", re.I)
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_IN_ENGLISH = {"jahr": "year", "tag": "day", "stunde": "hour", "sek": "sec"}


def is_draft(status: str) -> bool:
    return bool(_DRAFT.match(status))


def extension(status: str) -> str:
    found = (_EXTENSION.fullmatch(part) for part in _parts(status))
    return next((until[1] for until in found if until), "")


def late_seconds(status: str) -> float:
    late = [part for part in _parts(status) if _LATE.search(part)]
    amounts = [(int(count), unit.lower()) for part in late for count, unit in _AMOUNT.findall(part)]
    return max(len(late), sum(count * _SECONDS[_IN_ENGLISH.get(unit, unit)] for count, unit in amounts))


def mentions_deadline(status: str) -> bool:
    return bool(_MENTIONS_DEADLINE.search(status))


def _parts(status: str) -> list[str]:
    return [part.strip(" -") for part in status.split(" - ")]
