"""Cloze texts: numbers, words, names and unordered sets of names, with credit per blank."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from grader.exercise.evaluator import Evaluator
from grader.exercise.schema import Blank, Task
from grader.files.tables import parse_number
from grader.language import as_code
from grader.marking.key import Key
from grader.marking.messages import Messages
from grader.marking.parts import pair_up, score_of_parts, verdict_of_parts
from grader.marking.questions import typed
from grader.marking.result import Part, TaskResult, Verdict
from grader.marking.steps.findings import Findings
from grader.marking.values.numbers.tolerance import allowed
from grader.running.records import Value

Answer = int | float | str | tuple[str, ...]
"""A whole number is exact, any other has a tolerance, and the names in a tuple may come in any order."""


def as_answer(value: Any) -> Answer:
    if isinstance(value, str):
        return value
    if np.ndim(value) == 0 and not isinstance(value, set | frozenset):
        return int(value) if np.asarray(value).dtype.kind in "iub" else float(value)
    return tuple(sorted(map(str, value)))


def answers_to(name: str, blank: Blank, evaluator: Evaluator) -> list[Answer]:
    """Every accepted answer to a blank, the usual one first."""
    if blank.answer is None:
        return [as_answer(evaluator.reference(name))]
    spellings = [blank.answer] if isinstance(blank.answer, str) else blank.answer
    numbers = [parse_number(text) for text in spellings]
    return [
        text if number is None else int(number) if text.lstrip("+-").isdigit() else number
        for text, number in zip(spellings, numbers, strict=True)
    ]


def mark_cloze(task: Task, findings: Findings, messages: Messages) -> TaskResult:
    key = findings.key
    sheet = typed.answer_to(task.id, findings.given.run)
    if len(task.blanks) == 1 and sheet is not None and not isinstance(sheet, dict):
        sheet = dict.fromkeys(task.blanks, sheet)
    given = {name: value for name in task.blanks if (value := typed.entry(sheet, name)) is not None}
    as_typed = {name: typed.as_typed(value) for name, value in given.items()}
    closed = (name for name in given if task.blanks[name].names)
    chosen = {name: typed.chosen(given[name], key.names_by_spelling[task.id, name]) for name in closed}
    given |= {name: [*names] for name, names in chosen.items() if names}
    expected = {name: answers_to(name, blank, key.given.evaluator) for name, blank in task.blanks.items()}
    groups = {name: group for group in task.interchangeable for name in group}

    @cache
    def sources(name: str, other: str) -> tuple[str, ...] | None:
        """Why the text typed into one blank answers the other: () by the key, else by the student's slips."""
        if any(_fits(given[name], answer, task, other, key) for answer in expected[other]):
            return ()
        own = _own_answers(other, findings) if task.blanks[other].answer is None else ()
        return next((slipped for answer, slipped in own if _fits(given[name], answer, task, other, key)), None)

    fitting = {name: [o for o in groups.get(name, [name]) if sources(name, o) is not None] for name in given}
    pairs = {} if key.exercise.is_handout else pair_up(fitting)
    unused = [name for name in task.blanks if name not in pairs.values()]
    parts: list[Part] = []
    carried_from: list[str] = []
    for name, blank in task.blanks.items():
        own = pairs.get(name) or next(other for other in (name, *groups.get(name, ())) if other in unused)
        unused = [other for other in unused if other != own]
        slipped = sources(name, own) or () if name in pairs else ()
        carried_from += slipped
        verdict: Verdict = "carried" if slipped else "correct"
        message = ""
        if findings.doubted(slipped) and not findings.decision:
            verdict, findings.doubts[task.id] = "pending", "inputs"
        elif chosen.get(name) == []:
            verdict, message = "invalid", messages("cloze.none_of", names=messages.tasks(blank.words))
        elif name not in pairs:
            verdict, message = _fault(given.get(name), expected[own][0], bool(fitting.get(name)), findings, messages)
            message = message or (messages.text(blank.hint) if messages.hints and verdict != "pending" else "")
        shown = _shown(expected[own][0], messages) if messages.answers else ""
        parts.append(Part(name, verdict, as_typed.get(name, ""), shown, message))
    return _result(task, tuple(parts), sheet, tuple(dict.fromkeys(carried_from)), findings, messages)


def _own_answers(name: str, findings: Findings) -> Iterator[tuple[Answer, tuple[str, ...]]]:
    """A right earlier result can differ from the solver's too, where it is random or not unique."""
    key, earlier = findings.key, findings.key.ancestors(name)
    is_loose = key.is_random(name) or not key.solver.checks.keys().isdisjoint(earlier)
    for replay in findings.given.replays(name) if is_loose or findings.slipped(earlier) else ():
        if (slipped := findings.slipped(replay.used)) or (is_loose and replay.used):
            with suppress(TypeError, ValueError):  # a result of another size may give no single answer
                yield as_answer(replay.value), slipped


def _fits(given: Value, answer: Answer, task: Task, name: str, key: Key) -> bool:
    if isinstance(answer, tuple):
        return sorted(typed.items(given)) == sorted(map(typed.folded, answer))
    if isinstance(answer, str):
        return list(map(typed.folded, typed.pieces(given))) == [typed.folded(answer)]
    number, own = typed.number(given), task.blanks[name].tolerance
    if number is not None and key.is_random(name):
        spread, room = (
            key.spread(key.given.evaluator, name),
            allowed(np.array(number), key.blank_tolerance(task.id, name)),
        )
        return bool(spread.low[0] - room <= number <= spread.high[0] + room)
    if number is None or (isinstance(answer, int) and not own):
        return number == answer
    tolerance = key.blank_tolerance(task.id, name)
    return bool(abs(number - answer) <= allowed(np.array(float(answer)), tolerance))


def _fault(
    given: Value | None, answer: Answer, repeated: bool, findings: Findings, messages: Messages
) -> tuple[Verdict, str]:
    if given is None:
        return "missing", ""
    if isinstance(answer, int | float) and typed.number(given) is None:
        return "invalid", messages("cloze.number")
    if isinstance(answer, tuple) and len(typed.items(given)) != len(answer):
        return "invalid", messages("cloze.names", count=len(answer))
    if findings.key.exercise.is_handout:
        return "pending", ""
    return "incorrect", messages("cloze.twice") if repeated and messages.hints else ""


def _shown(answer: Answer, messages: Messages) -> str:
    if isinstance(answer, tuple):
        return ", ".join(answer)
    return messages.number(answer) if isinstance(answer, float) else str(answer)


def _result(
    task: Task,
    parts: tuple[Part, ...],
    sheet: Value | None,
    sources: tuple[str, ...],
    findings: Findings,
    messages: Messages,
) -> TaskResult:
    verdicts = [part.verdict for part in parts]
    verdict: Verdict
    if sheet is not None and not isinstance(sheet, dict):
        verdict, message = "invalid", messages("cloze.not_named", id=as_code(task.id))
    elif set(verdicts) == {"missing"}:
        verdict, message = "missing", messages("question.missing", id=as_code(task.id))
    elif findings.key.exercise.is_handout:
        whole = set(verdicts) == {"pending"}
        verdict, message = ("pending", messages("question.later")) if whole else ("invalid", messages("cloze.form"))
    elif "pending" in verdicts:
        verdict, message = "pending", messages("in_doubt.cloze")
    else:
        verdict, message = verdict_of_parts(task, verdicts, sources, messages)
    known = set(map(typed.folded, task.blanks))
    strays = [name for name in sheet if typed.folded(name) not in known] if isinstance(sheet, dict) else []
    if strays and "missing" in verdicts:
        message += " " + messages("cloze.stray", names=messages.tasks(strays[:5]))
    return TaskResult(
        id=task.id,
        score=score_of_parts(task, verdicts, findings.key),
        max_score=task.points,
        verdict=verdict,
        message=message,
        advice=messages.text(task.hint) if messages.hints and verdict in ("incorrect", "missing") else "",
        began_at=findings.origins(sources),
        parts=parts,
    )
