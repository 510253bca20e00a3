"""Whether data is fit to mark on: every answer exists, is well conditioned, and known mistakes show."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product

import numpy as np

from grader.columns import is_pandas
from grader.errors import GraderError
from grader.exercise.arguments import pack
from grader.exercise.datasets import Dataset
from grader.exercise.evaluator import Evaluator
from grader.exercise.model import Exercise
from grader.exercise.schema import Blank, Task
from grader.exercise.solver import CURE, Unsuitable, Version, failure
from grader.labels import numbers_in
from grader.marking.figures.charts import chart
from grader.marking.key import Key, options_of
from grader.marking.questions import typed
from grader.marking.questions.cloze import Answer, as_answer
from grader.marking.values import kind_of
from grader.marking.values.kind import ROUGHLY, CompareOptions
from grader.marking.values.numbers.comparison import TIED

NEAR_TIE = 1e-3  # closer eigenvalues than this share of the larger leave their vectors to rounding


def require_answers(exercise: Exercise, data: Dataset, *, derived: bool = False) -> None:
    """Raises Unsuitable with every reason at once. Questions and figures matter on the given data only."""
    reasons, file = [], exercise.solver.file
    for task in exercise.file.tasks:
        numeric = [task.id, exercise.eigenvalue_step(task)] if task.variables else []
        drawn = {} if data.evaluator.hidden else {panel.step: panel.kind for panel in task.panels}
        blanks = [] if data.evaluator.hidden else [name for name, b in task.blanks.items() if b.answer is None]
        reasons += _call_faults(exercise, task, data) if task.is_function else []
        for evaluator in data.evaluators(task):
            for step in filter(None, [*numeric, *drawn, *blanks]):
                try:
                    value = evaluator.reference(step)
                    if step in blanks:
                        _require_among_names(as_answer(value), task.blanks[step], step, file)
                    elif step in drawn:
                        _require_chart(value, drawn[step], step, file)
                    else:
                        _require_value(value, options_of(exercise, task), step, file)
                except Unsuitable as error:
                    reasons.append((str(error), step))
                except np.linalg.LinAlgError as error:
                    reasons.append((f"the matrix before it is degenerate ({error})", step))
                except GraderError:
                    raise
                except Exception as error:
                    fault = failure(file, error, f", while working out '{step}'")
                    if not derived:
                        raise fault from None
                    reasons.append((str(fault).removesuffix(CURE), step))
    if reasons:
        first_steps = dict(reversed(reasons))
        raise Unsuitable("\n".join(f"  '{step}': {reason}" for reason, step in reversed(first_steps.items())))


def _require_chart(value: object, kind: str, step: str, file: str) -> None:
    if chart(kind).read(value) is not None:
        return
    with suppress(TypeError, ValueError):
        if not np.isfinite(numbers := np.asarray(numbers_in(value), complex)).all() or numbers.imag.any():
            raise Unsuitable("it does not come out as finite numbers; a step must leave out its NaN")
    raise GraderError(f"{file}: '{step}' cannot be drawn as a panel `{kind}`. Return {chart(kind).NEEDS}.")


def _call_faults(exercise: Exercise, task: Task, data: Dataset) -> list[tuple[str, str]]:
    file, calls = exercise.solver.file, data.calls[task.id]
    if not any(calls):
        names = ", ".join(task.parameters)
        raise GraderError(f"{file}: no case has all the inputs of '{task.id}' ({names}). Add one to `cases`.")
    for evaluator, name in product(chain(*calls), task.parameters):
        try:
            value = evaluator.reference(name)
        except Unsuitable as error:
            return [(str(error), name)]
        except Exception as error:
            raise failure(file, error, f", while working out '{name}'") from None
        try:
            pack(value)
        except TypeError as error:
            cure = "Use numbers, texts, arrays, tables, lists, sets or dicts, and for a function a Formula."
            raise GraderError(
                f"{file}: '{name}' holds a {error}, which no student's function can get. {cure}"
            ) from None
    return [] if calls.returning else [(f"it raises {task.raises} in every case; add one in which it returns", task.id)]


def _require_value(value: object, options: CompareOptions, step: str, file: str) -> None:
    if kind_of([value], options):
        return
    if kind_of([value], ROUGHLY):
        raise GraderError(
            f"{file}: '{step}' gives a {type(value).__name__} that its `compare` does not fit. Change either."
        )
    with suppress(TypeError, ValueError):
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
        if all(np.asarray(numbers_in(part)).dtype.kind in "iufc" for part in parts):
            raise Unsuitable("it does not come out as finite numbers; a step must leave out its NaN")
    raise GraderError(
        f"{file}: '{step}' gives a {type(value).__name__}, which cannot be compared. Return numbers, a boolean, "
        "a text, a table, or a list, tuple, set or dict of these. An object is asked through `method`."
    )


def _require_among_names(answer: Answer, blank: Blank, step: str, file: str) -> None:
    names = answer if isinstance(answer, tuple) else [str(answer)]
    known = typed.names_by_spelling(blank.words)
    if known and (stray := next((name for name in names if not typed.chosen(name, known)), None)):
        raise GraderError(f"{file}: '{step}' gives '{stray}', which is not among the blank's `names`. Add it there.")


def separation(key: Key, data: Dataset) -> float:
    """The smallest gap between eigenvalues that belong to asked-for vectors, as a share of the larger one."""
    gaps = [1.0]
    for task in key.exercise.steps.values():
        if (step := key.exercise.eigenvalue_step(task)) and not task.is_function:
            values = np.sort(np.abs(key.kind(step).numbers(key.expected(data.evaluator, step))))
            apart = np.diff(values) > TIED * values[-1]
            gaps += (np.diff(values)[apart] / values[1:][apart]).tolist()
    return min(gaps)


def left_to_chance(key: Key) -> tuple[int, int]:
    """On the hidden data: the results that hang on a tie, and the guessable ones that are as on the given data."""
    assert key.hidden
    given, hidden = key.given.evaluator, key.hidden.evaluator
    ties = unchanged = 0
    for task in _decided_by_data(key):
        kind, options = key.kind(task.id), key.options[task.id]
        ties += kind.has_ties(key.expected(hidden, task.id), options)
        if kind.is_guessable(key.expected(given, task.id)):
            unchanged += key.is_constant(task.id)
            ties += _hangs_on_order(key, task, hidden) and not _hangs_on_order(key, task, given)
    return ties, unchanged


def tied_tasks(key: Key) -> list[str]:
    """Their order counts, and on the given data they are sorted by a column with equal entries."""
    ids = (task.id for task in _decided_by_data(key))
    return [id for id in ids if key.kind(id).has_ties(key.expected(key.given.evaluator, id), key.options[id])]


def _decided_by_data(key: Key) -> list[Task]:
    """Values, and functions that take nothing from the cases, unless they are random."""
    tasks = key.exercise.steps.values()
    return [t for t in tasks if key.given.evaluators(t) == (key.given.evaluator,) and not key.is_random(t.id)]


def _hangs_on_order(key: Key, task: Task, evaluator: Evaluator) -> bool:
    """Of the data's rows, as the most frequent name does when two are as frequent."""
    roots = {name: r[::-1].reset_index(drop=True) if is_pandas(r) else r for name, r in evaluator.roots.items()}
    with suppress(Exception):
        value = key.kind(task.id).of_solver(Evaluator(key.solver, roots).reference(task.id))
        return not ((match := key.against_reference(task, evaluator, value)) and match.ok)
    return True


def tasks_hit_by(key: Key, mistake: Version) -> Iterator[str]:
    """The tasks that a mistake reaches without passing through another task."""
    for id in key.exercise.steps:
        if mistake in key.versions_behind(id, frozenset(key.exercise.steps) - {id}):
            yield id


def is_masked(key: Key, mistake: Version) -> bool:
    """This version of a step gives the right results on all of the key's data."""
    tasks = [key.exercise.steps[id] for id in tasks_hit_by(key, mistake)]
    if not all(key.is_raised_by(task, evaluator, [mistake]) for task in tasks for evaluator in key.raising(task)):
        return False
    return all(_passes(key, task, evaluator, mistake) for task in tasks for evaluator in key.evaluators(task))


def _passes(key: Key, task: Task, evaluator: Evaluator, mistake: Version) -> bool:
    try:
        value = key.kind(task.id).of_solver(evaluator.evaluate(task.id, {}, [mistake], {})[0])
    except Unsuitable:  # by its own account, the mistake has no place on this data
        return True
    except Exception:  # it cannot even be made on this data
        return False
    match = None if value is None else key.against_reference(task, evaluator, value)
    return match is not None and match.ok and not match.flipped
