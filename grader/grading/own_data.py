"""Tells whether a class worked on data per student, since nothing but the submissions may say so.

One submission must not decide for all, or a student could change everyone's marks.
"""

import re
from collections.abc import Iterable, Sequence

from grader.course.submission import Submission
from grader.exercise.sheet import Sheet
from grader.marking.result import Result

STAMP = re.compile(rb"\[data:([0-9a-f]{10})\]")
OTHER_DATA = "other-data"  # the note on a submission that was made for other data than it was marked on
SAMPLE = 15


def mostly_stamped(submissions: Sequence[Submission]) -> bool:
    """Before marking: most files of a sample come from a starter that names its data."""
    sample = submissions[:: max(1, len(submissions) // SAMPLE)]
    stamped = [s for s in sample if any(map(STAMP.search, s.read().files.values()))]
    return 2 * len(stamped) > len(sample)


def mostly_for_own_data(results: Iterable[Result], sheet: Sheet) -> bool:
    """After marking on the shared data: at least as many submissions speak against it as for it."""
    clozes = {task.id for task in sheet.tasks if task.kind == "cloze"}
    against = in_favour = 0
    for result in (result for result in results if result.handed_in):
        if any(note.code == OTHER_DATA for note in result.notes):
            against += 1
        else:
            in_favour += all(task.score >= 0.75 * task.max_score for task in result.tasks if task.id in clozes)
    return against >= max(1, in_favour)
