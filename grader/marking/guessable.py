"""Which tasks a student could get right by trying one answer after another, if each try were given a verdict."""

import math
from collections.abc import Iterator
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from grader.exercise.schema import Task
from grader.marking.key import Key

FEW = 8  # entries
SMALL = 100  # the product of the counts among them


def guessable_tasks(key: Key) -> frozenset[str]:
    steps = guessable_steps(key)
    marked = (task for task in key.exercise.file.tasks if task.kind != "text")
    return frozenset(task.id for task in marked if not task.is_code or not steps.isdisjoint(_asked(task)))


def guessable_steps(key: Key) -> frozenset[str]:
    """With all that is made from one, since its verdict would tell whether that was right."""
    asked = frozenset(step for task in key.exercise.file.tasks for step in _asked(task))
    if key.hidden is None:
        return asked
    own = {id for id, task in key.exercise.steps.items() if _is_guessable(task, key)}
    routes = (*key.solver.alternatives, *key.solver.checks.values())
    return frozenset(step for step in asked if own & {step, *key.solver.upstream(step, by=routes)})


def _asked(task: Task) -> list[str]:
    return [task.id] if task.variables else [panel.step for panel in task.panels]


def _is_guessable(task: Task, key: Key) -> bool:
    given = [evaluator for evaluator in key.evaluators(task) if not evaluator.hidden]
    hidden = {evaluator.case: evaluator for evaluator in key.evaluators(task) if evaluator.hidden}
    if len(given) == 1 and all(_has_few_forms(evaluator.reference(task.id)) for evaluator in key.evaluators(task)):
        return True
    if not task.is_function:
        return key.is_constant(task.id)
    is_same = key.kind(task.id).is_same
    pairs = ((evaluator, hidden[evaluator.case]) for evaluator in given if evaluator.case in hidden)
    return all(is_same(key.expected(one, task.id), key.expected(other, task.id)) for one, other in pairs)


def _has_few_forms(value: Any) -> bool:
    """A few truth values, names or small counts."""
    entries = list(islice(_entries(value), FEW + 1))
    sizes = [abs(float(entry)) for entry in entries if isinstance(entry, Real)]
    is_readable = all(entry is None or isinstance(entry, str | Real | np.bool_) for entry in entries)
    is_whole = all(size.is_integer() for size in sizes)
    return len(entries) <= FEW and is_readable and is_whole and math.prod(filter(None, sizes)) <= SMALL


def _entries(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple | set | frozenset):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _entries(part)
    elif hasattr(value, "shape"):
        yield from np.asarray(value).flat
    else:
        yield value
