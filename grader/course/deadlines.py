"""How late a student's work is, and what that costs. File dates play no part."""

import math
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from grader.course.submission import Student
from grader.course.times import find_zone, parse_time
from grader.errors import GraderError
from grader.settings import Deadline

HOUR = 3600
DAY = 24 * HOUR


class Lateness(NamedTuple):
    seconds: float = 0  # past the deadline; 0 within the grace period
    penalty: float = 0  # points


def lateness(deadline: Deadline, student: Student, extension: str | None, max_score: float) -> Lateness:
    """The deadline is the extension, else the roster's, else the course's."""
    if deadline.timezone:
        find_zone(deadline.timezone)
    course_due = _moment(deadline.due, deadline.timezone, "deadline.due")
    submitted = _moment(student.submitted, deadline.timezone, f"The submission time of {student.id}")
    due = _moment(extension or student.due, deadline.timezone, f"The deadline of {student.id}") or course_due
    stated = None if extension else student.late_seconds
    if submitted is None or stated == 0:
        return Lateness()
    if stated and not (due and _agrees(stated, submitted, due, own_due=bool(student.due))):
        due = submitted - timedelta(seconds=stated)
    if due is None:
        return Lateness()
    if bool(submitted.tzinfo) != bool(due.tzinfo):
        if deadline.penalty_percent:
            raise _needs_zone(student, due if submitted.tzinfo else submitted)
        submitted, due = submitted.replace(tzinfo=None), due.replace(tzinfo=None)
    seconds = (submitted - due).total_seconds()
    if seconds <= deadline.grace_minutes * 60:
        return Lateness()
    if deadline.per == "day":
        periods = max(1, math.ceil(min(seconds, _on_the_clock(due, submitted, deadline.timezone)) / DAY))
    else:
        periods = math.ceil(seconds / HOUR)
    percent = min(periods * deadline.penalty_percent, deadline.cap_percent)
    return Lateness(seconds, round(max_score * percent / 100, 4))


@lru_cache(maxsize=64)
def _moment(text: str | None, timezone: str | None, where: str) -> datetime | None:
    return parse_time(text, timezone, where=where) if text else None


def _agrees(stated: float, submitted: datetime, due: datetime, *, own_due: bool) -> bool:
    """Moodle's words decide. They drop the minutes of a long delay, which times that agree can supply."""
    if bool(submitted.tzinfo) != bool(due.tzinfo):
        return False
    seconds = (submitted - due).total_seconds()
    slack = 60 if due.tzinfo else HOUR  # without a zone, a change of the clocks goes unseen
    # Below an hour the words are to the second, and the times only to the minute.
    return stated >= HOUR and seconds > 0 and (own_due or stated - slack <= seconds <= stated + HOUR)


def _on_the_clock(start: datetime, end: datetime, timezone: str | None) -> float:
    """The day on which the clocks go back has 25 hours, and is still one day."""
    if start.tzinfo:
        zone = find_zone(timezone) if timezone else UTC
        start, end = (moment.astimezone(zone).replace(tzinfo=None) for moment in (start, end))
    return (end - start).total_seconds()


def _needs_zone(student: Student, moment: datetime) -> GraderError:
    return GraderError(
        f"The late penalty of {student.id} depends on {moment:%Y-%m-%d %H:%M}, which has no time zone. "
        "Set deadline.timezone, such as Europe/Berlin, in the file that you pass with --config."
    )
