"""Records what a student's own check needs, and nothing from which the solution or an answer could be read."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from grader.exercise.model import Exercise
from grader.exercise.recording import FORMAT, Numbers, Recorded, Recording, Step, record
from grader.exercise.schema import Criterion, ExerciseFile, MistakeText, Option, Task
from grader.exercise.solver import Version
from grader.exercise.world import World
from grader.labels import numbers_in
from grader.language import Text
from grader.marking.cloze import answers_to
from grader.marking.key import Key

OUTSIZED = 100  # a mistake with this many times the entries is known by its shape
SHORTEST_LINE = 10  # characters of code; anything shorter is a name, not a line of the solution


def recording_of(key: Key, data_names: dict[str, str]) -> Recording:
    exercise = key.exercise
    steps = {step.name: step for step in _forms_of_blanks(key)} | {step.name: step for step in _steps(key)}
    versions = tuple(_versions(key))
    return Recording(
        format=FORMAT,
        file=_without_answers(exercise, {version.code for version in versions}, hidden_data=key.hidden is not None),
        steps=tuple(steps.values()),
        versions=versions,
        cases=tuple(world.case for world in key.given.cases),
        constants=tuple(id for id in exercise.steps if key.hidden and key.is_constant(id)),
        data=key.given.files,
        data_names=data_names,
    )


def _worlds(key: Key, task: Task) -> list[World]:
    return [world for world in key.worlds(task) if not world.hidden]


def _steps(key: Key) -> Iterator[Step]:
    arguments = {name for task in key.exercise.file.tasks for name in task.call}
    for task in key.exercise.file.tasks:
        results = [task.id, key.exercise.eigenvalue_step(task)] if task.variables else []
        for name in filter(None, [*task.call, *results, *(panel.step for panel in task.panels)]):
            values = {world.case: world.reference(name) for world in _worlds(key, task)}
            if key.can_be_pasted(name) and name not in arguments:
                # Nothing would stop a student from pasting these, so only their shapes are given away.
                values = {case: np.ones(np.shape(numbers_in(value))) for case, value in values.items()}
            yield Step(name, key.inputs(name), {case: record(value) for case, value in values.items()})


def _forms_of_blanks(key: Key) -> Iterator[Step]:
    for task in key.exercise.file.tasks:
        for name, blank in task.blanks.items():
            answer = answers_to(name, blank, key.given.world)[0]
            form = np.zeros(len(answer)) if isinstance(answer, tuple) else "" if isinstance(answer, str) else 0
            yield Step(name, (), {"": record(form)})


def _versions(key: Key) -> Iterator[Step]:
    tasks = key.exercise.steps
    for id, task in tasks.items():
        for version in key.versions_behind(id, frozenset(tasks) - {id}):
            if not version.code and version.step == id:
                yield Step(id, key.inputs(id, version), {})
            if (version.code or version.differs) and not key.can_be_pasted(id):
                yield _replayed(key, task, version)


def _replayed(key: Key, task: Task, version: Version) -> Step:
    values: dict[str, Recorded] = {}
    freedom = version.compare
    for world in _worlds(key, task):
        with suppress(Exception):  # this version is undefined on this data
            numbers = np.asarray(numbers_in(world.evaluate(task.id, {}, [version], {})[0]), dtype=float)
            outsized = numbers.size > OUTSIZED * key.expected(world, task.id).size and not task.call
            values[world.case] = Numbers(numbers.shape, b"") if outsized else record(numbers)
            freedom = "shape" if outsized else freedom
    return Step(task.id, key.inputs(task.id), values, version.code, freedom, version.transposed, version.breaks)


def _without_answers(exercise: Exercise, codes: set[str], *, hidden_data: bool) -> ExerciseFile:
    secret = _lines_of_code(exercise)

    def safe(text: Text) -> Text:
        spellings = [text] if isinstance(text, str) else text.values()
        return "" if any(line in "".join(spelling.split()) for spelling in spellings for line in secret) else text

    def public_task(task: Task) -> Task:
        return replace(
            task,
            hint=safe(task.hint),
            answer=[] if isinstance(task.answer, list) else None,
            options={key: Option(option.text) for key, option in task.choices.items()},
            blanks={name: replace(b, answer=None, hint=safe(b.hint)) for name, b in task.blanks.items()},
            rubric={"all": Criterion("", task.points)} if task.rubric else {},
        )

    def public_mistake(text: MistakeText) -> MistakeText:
        message = safe(text.message) or text.title
        return replace(text, message=message, advice=safe(text.advice), python=safe(text.python), r=safe(text.r))

    every: dict[str, Any] = msgspec.to_builtins(exercise.settings)
    settings = {name: every[name] for name in ("language", "tolerance", "credit", "limits")}
    return replace(
        exercise.file,
        id=exercise.id,
        tasks=list(map(public_task, exercise.file.tasks)),
        settings=settings | {"hidden_data": hidden_data},
        identities=[],
        mistakes={code: public_mistake(text) for code, text in exercise.mistakes.items() if code in codes},
    )


def _lines_of_code(exercise: Exercise) -> set[str]:
    """Of the model solutions and the solver, without spaces: whole lines, and what each assigns or returns."""

    def lines(texts: list[str]) -> set[str]:
        whole = {"".join(line.split()) for text in texts for line in text.splitlines()}
        return whole | {line.split(mark, 1)[-1] for line in whole for mark in ("=", "<-", "return") if "(" in line}

    source = exercise.source
    own = lines([source.solver, *source.solutions.values()]) - lines(list(source.starters.values()))
    return {line for line in own if len(line) >= SHORTEST_LINE and any(mark in line for mark in "(=@<")}
