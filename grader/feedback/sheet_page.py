"""The worksheet as students get it."""

import json
import re

from grader.exercise.sheet import Sheet, SheetTask
from grader.feedback.pages import render


def render_sheet(sheet: Sheet) -> str:
    questions = [task for task in sheet.tasks if task.kind in ("choice", "cloze", "text")]
    return render(
        "sheet.html",
        sheet,
        questions=questions,
        python="\n".join(["answers = {", *(f"    {_python(task)}," for task in questions), "}"]),
        r="answers <- list(\n" + ",\n".join(f"  {_r(task)}" for task in questions) + "\n)",
    )


def _python(task: SheetTask) -> str:
    if task.kind == "cloze":
        blanks = "".join(f'        {_quoted(blank)}: "...",\n' for blank in task.parts)
        return f"{_quoted(task.id)}: {{\n{blanks}    }}"
    return f"{_quoted(task.id)}: " + ('["...", "..."]' if task.multiple else '"..."')


def _r(task: SheetTask) -> str:
    if task.kind == "cloze":
        blanks = ",\n".join(f'    {_r_name(blank)} = "..."' for blank in task.parts)
        return f"{_r_name(task.id)} = list(\n{blanks}\n  )"
    return f"{_r_name(task.id)} = " + ('c("...", "...")' if task.multiple else '"..."')


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _r_name(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z][\w.]*", name) else _quoted(name)
