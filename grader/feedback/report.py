"""One student's report: a single HTML file that needs no network and no script."""

from base64 import b64encode
from dataclasses import dataclass

from markupsafe import Markup

from grader.exercise.sheet import Sheet, SheetTask
from grader.feedback.heatmaps import heatmaps
from grader.feedback.pages import render
from grader.feedback.wording import first_fix, has_score, outcome, with_sheet
from grader.marking.result import Note, Part, Result, TaskResult


@dataclass(frozen=True)
class Entry:
    """A task's place in the report."""

    number: int
    task: TaskResult
    asked: SheetTask
    outcome: str
    parts: dict[str, Part]


def render_report(result: Result, sheet: Sheet) -> str:
    entries = {
        task.id: Entry(number, task, asked, outcome(task), {part.id: part for part in task.parts})
        for number, (task, asked) in enumerate(with_sheet(result, sheet), 1)
    }
    fix = first_fix(result)
    # A figure that serves two tasks is in the file once, with the first of them.
    homes = {place: task.id for task in reversed(result.tasks) for place in task.figures}
    pictures = [Markup(b64encode(figure).decode()) if figure else None for figure in result.figures]
    return render(
        "report.html",
        sheet,
        result=result,
        entries=entries,
        has_score=has_score(result),
        first_note=fix if isinstance(fix, Note) else None,
        first_task=entries[fix.id] if isinstance(fix, TaskResult) else None,
        pictures=pictures,
        homes=homes,
        other_pictures=[place for place in range(len(pictures)) if place not in homes and pictures[place]],
        heatmaps=heatmaps,
    )
