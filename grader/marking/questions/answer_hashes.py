"""Digests of cloze answers, to tell whose data a student's answers fit."""

from __future__ import annotations

import zlib
from collections.abc import Callable

from grader.exercise.evaluator import Evaluator
from grader.exercise.model import Exercise
from grader.exercise.schema import Task
from grader.files.tables import parse_number
from grader.marking.key import Key
from grader.marking.questions import typed
from grader.marking.questions.cloze import as_answer
from grader.running.records import Run, Value

Prints = tuple[int, ...]
"""One for each blank that is computed from the data; 0 where nothing was typed."""


def of_data(exercise: Exercise, evaluator: Evaluator) -> Prints:
    def answer(_task: Task, blank: str) -> Value:
        right = as_answer(evaluator.reference(blank))
        return list(right) if isinstance(right, tuple) else str(right)

    return _prints(exercise, answer)


def of_run(key: Key, run: Run) -> Prints:
    def answer(task: Task, blank: str) -> Value | None:
        value = typed.entry(typed.answer_to(task.id, run), blank)
        known = key.names_by_spelling.get((task.id, blank))
        if value is None or not known:
            return value
        return [*typed.chosen(value, known)] or value

    return _prints(key.exercise, answer)


def _prints(exercise: Exercise, answer: Callable[[Task, str], Value | None]) -> Prints:
    prints: list[int] = []
    for task in exercise.file.tasks:
        own = {name: _digest(answer(task, name)) for name, blank in task.blanks.items() if blank.answer is None}
        for group in task.interchangeable:
            prints += sorted(own.pop(name) for name in group if name in own)
        prints += own.values()
    return tuple(prints)


def _digest(value: Value | None) -> int:
    if value is None:
        return 0
    number = parse_number(typed.as_typed(value))
    if number is None:
        return zlib.crc32(",".join(sorted(typed.items(value))).encode(errors="replace"))
    return zlib.crc32(f"{number:.{3 if abs(number) < 100 else 9}g}".encode())
