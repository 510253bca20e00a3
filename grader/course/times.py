"""Dates and times as people, spreadsheets and an LMS write them, in English or German."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz

from grader.errors import GraderError, did_you_mean

END_OF_DAY = time(23, 59, 59)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(?<![\d:./+-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])")
_ZONE_NAME = re.compile(r"[ \[(]+([A-Za-z]+(?:/[A-Za-z_-]+)+)[\])]?$")
_HOURS_AHEAD = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2}
_GERMAN_MONTHS = (
    "januar jänner, februar, märz mär mrz maerz, april, mai, juni, juli, august, september, oktober okt, "
    "november, dezember dez"
)
_GERMAN_DAYS = "montag mo, dienstag di, mittwoch mi, donnerstag do, freitag fr, samstag sa, sonntag so"


def _in_both(english: Iterable[Iterable[str]], german: str) -> list[Any]:
    return [(*names, *more.split()) for names, more in zip(english, german.split(","), strict=True)]


class _Words(parser.parserinfo):
    JUMP = parser.parserinfo.JUMP + ["um", "uhr", "den"]  # noqa: RUF005
    MONTHS = _in_both(parser.parserinfo.MONTHS, _GERMAN_MONTHS)
    WEEKDAYS = _in_both(parser.parserinfo.WEEKDAYS, _GERMAN_DAYS)


_PARSER = parser.parser(_Words())


def parse_time(
    text: str,
    timezone: str | None,
    *,
    where: str,
    day_first: bool | None = None,
    day_ends: time = END_OF_DAY,
    first_if_repeated: bool = False,
) -> datetime:
    """A moment, to the second. It has no offset only if neither the text nor `timezone` gives one."""
    cleaned = " ".join(text.split())
    if named := _ZONE_NAME.search(cleaned[:200]):
        cleaned, timezone = cleaned[: named.start()], named[1]
    try:
        moment = _read(_with_iso_date(cleaned, day_first, where), day_ends).replace(microsecond=0)
        if not 1970 <= moment.year < 3000 or abs(moment.utcoffset() or timedelta()) > timedelta(hours=15):
            raise ValueError
    except (ValueError, ArithmeticError):
        raise GraderError(
            f"{where}: '{text[:60]}' is not a full date. Write it as 2027-01-15 23:59, "
            "with an offset such as +01:00 if it needs one."
        ) from None
    if moment.tzinfo or not timezone:
        return moment
    local = moment.replace(tzinfo=find_zone(timezone))
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        exists = tz.datetime_exists(local)
        if not (exists and first_if_repeated):
            raise GraderError(
                f"{where}: '{text}' {'occurs twice' if exists else 'does not exist'} in {timezone}, because "
                f"the clocks change that night. Give its offset, as in {local.isoformat()}."
            )
    return local.replace(tzinfo=tz.tzoffset(None, local.utcoffset() or 0))


def settles_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column's 01/02/2027 is in February, if its other dates tell."""
    dates = [found for text in texts if (found := _NUMERIC_DATE.search(text)) and found[2] != "."]
    day_first, month_first = (any(int(date[place]) > 12 for date in dates) for place in (1, 3))
    return None if day_first == month_first else day_first


@cache
def find_zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = sorted(available_timezones())
        same = [zone for zone in known if zone.lower() == name.strip().lower().replace(" ", "_")]
        if same:
            return ZoneInfo(same[0])
        guess = did_you_mean(name, known)
        cure = guess if guess.endswith("?") else "Use a name such as Europe/Berlin."
        raise GraderError(f"deadline.timezone: there is no time zone '{name}'. {cure}") from None


def _with_iso_date(text: str, day_first: bool | None, where: str) -> str:
    if not (date := _NUMERIC_DATE.search(text)):
        return text
    first, second, year = int(date[1]), int(date[3]), int(date[4]) + (2000 if len(date[4]) == 2 else 0)
    if date[2] == "." or first > 12 or first == second:
        day_first = True
    elif second > 12:
        day_first = False
    elif day_first is None:
        raise GraderError(
            f"{where}: '{text[:60]}' is ambiguous: either number could be the month. "
            f"Write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}."
        )
    day, month = (first, second) if day_first else (second, first)
    return f"{text[: date.start()]}{year}-{month:02}-{day:02}{text[date.end() :]}"


@lru_cache(maxsize=256)  # a column of deadlines repeats one text
def _read(text: str, day_ends: time) -> datetime:
    if len(text) > 100:
        raise ValueError
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # a spreadsheet's date that has lost its format
        days = float(text.replace(",", "."))
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86400))
        return datetime.combine(moment, day_ends) if text.isdigit() else moment
    if re.fullmatch(r"1\d{9}", text):
        return datetime.fromtimestamp(int(text), UTC)
    if re.fullmatch(r"\d{4}-\d\d-\d\d[T ](?!24)\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?", text):
        return datetime.fromisoformat(text)
    text = re.sub(r"(?<= )(\d\d?)(?:\.(\d\d))? Uhr", lambda found: f"{found[1]}:{found[2] or '00'}", text)
    text = re.sub(r"(?<=\d{4}-\d\d-\d\d )(\d\d?)\.(\d\d)$", r"\1:\2", text)
    text = re.sub(r"(?:UTC|GMT) ?(?=[+-])", "", text)  # dateutil reads UTC+1 as an hour behind
    text, midnights = re.subn(r"(?<=[ T])24:00(?::00)?", "00:00", text)
    # What the text leaves out comes from the default, so two defaults show what that is.
    one, other = (
        _PARSER.parse(text, default=default, tzinfos=_abbreviated_zone)
        for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 9, 1))
    )
    if one.date() != other.date():
        raise ValueError
    if one.hour != other.hour:
        return datetime.combine(one, day_ends, one.tzinfo)
    return one + timedelta(days=midnights)


def _abbreviated_zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return tz.tzoffset(None, offset)
    if name and name not in _HOURS_AHEAD:  # such as CST, which names three different zones
        raise ValueError
    return tz.tzoffset(None, 3600 * _HOURS_AHEAD[name]) if name else None
