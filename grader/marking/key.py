"""The answer key: an exercise on given and hidden data. What is the same for all students is worked out once."""

import weakref
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any

from msgspec.msgpack import decode
from msgspec.structs import replace

from grader.exercise.cases import raises
from grader.exercise.datasets import Dataset
from grader.exercise.evaluator import Evaluator, Memo
from grader.exercise.model import Exercise
from grader.exercise.recording import Recording
from grader.exercise.schema import Task
from grader.exercise.solver import RNG, Version
from grader.marking.chance import DRAWS, FEW_DRAWS, Outcomes, Spread
from grader.marking.loose import run_check
from grader.marking.questions import typed
from grader.marking.values import NUMBERS, kind_of
from grader.marking.values.kind import CompareOptions, Match, Plain, ValueKind
from grader.marking.values.numbers.reading import as_numbers
from grader.marking.values.numbers.tolerance import NOISE
from grader.settings import Tolerance


class Key:
    def __init__(
        self,
        exercise: Exercise,
        given: Dataset,
        hidden: Dataset | None,
        recording: Recording | None = None,
    ) -> None:
        self.exercise = exercise
        self.solver = exercise.solver
        self.given = given
        self.hidden = hidden
        self._recording = recording
        self.withheld = frozenset(recording.withheld if recording else ())  # steps of which a handout has only the form
        self._spreads: dict[tuple[Evaluator, str, tuple[Version, ...]], Spread] = {}
        weak = weakref.proxy(self)  # or the data of each discarded draw would wait for a garbage collection
        self.kind = cache(partial(Key._kind, weak))
        self.expected = cache(partial(Key._expected, weak))
        self.inputs = cache(partial(Key._inputs, weak))
        self.ancestors = cache(partial(Key._ancestors, weak))
        self.is_random = cache(partial(Key._is_random, weak))
        self.reaches = cache(partial(Key._reaches, weak))
        self.is_constant = cache(partial(Key._is_constant, weak))
        self.versions_behind = cache(partial(Key._versions_behind, weak))
        self.blank_tolerance = cache(partial(Key._blank_tolerance, weak))

    @cached_property
    def options(self) -> dict[str, CompareOptions]:
        return {id: options_of(self.exercise, task) for id, task in self.exercise.steps.items()}

    @cached_property
    def names_by_spelling(self) -> dict[tuple[str, str], dict[str, str]]:
        """By task and blank, where the answer is one of a few names."""
        blanks = ((task.id, name, blank) for task in self.exercise.file.tasks for name, blank in task.blanks.items())
        return {(id, name): typed.names_by_spelling(blank.words) for id, name, blank in blanks if blank.names}

    def for_exercise(self, exercise: Exercise) -> "Key":
        """On the same data, for one with the same solver."""
        key = Key(exercise, self.given, self.hidden, self._recording)
        key._spreads = self._spreads
        return key

    def form_only(self, step: str) -> bool:
        """A handout holds only the shape of a result that a student could paste."""
        return self.exercise.is_handout and self.can_be_pasted(step)

    def can_be_pasted(self, step: str) -> bool:
        has_hidden = self.exercise.settings.hidden_data if self.exercise.is_handout else self.hidden is not None
        return not has_hidden or step in self.withheld or (self.is_constant(step) and not self.inputs(step))

    def proves_nothing(self, step: str) -> bool:
        """A result could be right by chance, since no other data changes it."""
        return self.can_be_pasted(step) or self.is_constant(step)

    def evaluators(self, task: Task) -> list[Evaluator]:
        """Where a task must hold: the given ones first."""
        datasets = [self.given, self.hidden] if self.hidden else [self.given]
        return [evaluator for data in datasets for evaluator in data.evaluators(task)]

    def raising(self, task: Task) -> list[Evaluator]:
        """The cases in which a function must raise its error: the given ones first."""
        datasets = filter(None, (self.given, self.hidden)) if task.raises else ()
        return [evaluator for data in datasets for evaluator in data.calls[task.id].raising]

    def is_raised_by(self, task: Task, evaluator: Evaluator, swaps: Sequence[Version]) -> bool:
        """In one of those cases, with these versions of steps. A handout has a value where they do not raise it."""
        if not self.exercise.is_handout:
            return raises(task, evaluator, swaps)
        try:
            evaluator.evaluate(task.id, {}, swaps, {})
        except KeyError:
            return True
        return False

    def _kind(self, step: str) -> ValueKind:
        """Of a step that is no task, and of a random one, only the numbers are judged."""
        if (task := self.exercise.steps.get(step)) is None:
            return NUMBERS
        values = [evaluator.reference(step) for evaluator in self.evaluators(task)]
        is_spread = self.is_random(step) and step not in self.solver.checks
        if is_spread and all(NUMBERS.of_solver(value) is not None and not isinstance(value, str) for value in values):
            return NUMBERS
        return kind_of(values, self.options[step]) or NUMBERS

    def _expected(self, evaluator: Evaluator, step: str) -> Plain:
        value = self.kind(step).of_solver(evaluator.reference(step))
        if value is None:
            raise ValueError(f"'{step}' is not a value that can be asked for")
        return value

    def against_reference(self, task: Task, evaluator: Evaluator, got: Plain) -> Match | None:
        kind, options, expected = self.kind(task.id), self.options[task.id], self.expected(evaluator, task.id)
        if check := self.solver.checks.get(task.id):
            inputs = list(map(evaluator.reference, check.needs))
            return run_check(check, got, inputs, kind, evaluator.reference(task.id), options)
        if self.is_random(task.id):
            return self.spread(evaluator, task.id).match(got, expected, kind, options)
        if step := self.exercise.eigenvalue_step(task):
            options = replace(options, eigenvalues=as_numbers(evaluator.reference(step)))
        return kind.compare(got, expected, options)

    def _is_random(self, step: str, pinned: frozenset[str] = frozenset(), swaps: tuple[Version, ...] = ()) -> bool:
        """Chance goes into it other than through these pinned steps."""
        if self._recording:
            return step in self._recording.spreads
        return self.given.evaluator.supplies_rng and RNG in self.solver.upstream(step, stop=pinned, by=swaps)

    def is_checked_later(self, step: str) -> bool:
        """A handout lacks the author's own check of it."""
        return self._recording is not None and step in self._recording.checked

    def spread(self, evaluator: Evaluator, step: str, swaps: tuple[Version, ...] = ()) -> Spread:
        if self._recording:
            return decode(self._recording.spreads[step][evaluator.case], type=Spread)
        if (evaluator, step, swaps) not in self._spreads:
            # The random tasks mostly share one costly step, so they are drawn together.
            tasks = (t for t in self.exercise.steps.values() if not swaps and evaluator in self.evaluators(t))
            steps = {step, *(task.id for task in tasks if self.is_random(task.id))}
            for name, spread in self.learn_spreads(evaluator, steps, {}, swaps).items():
                self._spreads.setdefault((evaluator, name, swaps), spread)
        return self._spreads[evaluator, step, swaps]

    def learn_spreads(
        self, evaluator: Evaluator, steps: Collection[str], pins: dict[str, Any], swaps: tuple[Version, ...]
    ) -> dict[str, Spread]:
        outcomes: dict[str, Outcomes] = {}
        for draw in range(FEW_DRAWS if pins or swaps else DRAWS):
            memo: Memo = {}
            for step in steps:
                with suppress(Exception):  # an outcome may be undefined, as after a resample of one value
                    value = self.kind(step).of_solver(evaluator.evaluate(step, pins, swaps, memo, draw)[0])
                    if value is not None:
                        options = self.options.get(step) or CompareOptions(self.exercise.settings.tolerance)
                        outcomes[step] = outcomes.get(step) or Outcomes(value, self.kind(step), options)
                        outcomes[step].add(value)
        return {step: some.spread() for step, some in outcomes.items()}

    def _inputs(self, step: str, version: Version | None = None) -> tuple[str, ...]:
        """The nearest tasks that a step is made from, by the solver's own route or by another version."""
        tasks = self.exercise.steps
        needs = set(version.needs if version else self.solver.steps[step].needs if step in self.solver.steps else ())
        behind = (self.solver.upstream(need, stop=tasks) for need in needs if need == step or need not in tasks)
        reached = needs.union(*behind) - {step}
        return tuple(id for id in tasks if id in reached)

    def _ancestors(self, step: str) -> tuple[str, ...]:
        """Every task that a step can be made from, by any route, earliest first."""
        reached = self.solver.upstream(step, by=(*self.solver.versions, *self.solver.checks.values()))
        return tuple(id for id in self.exercise.steps if id in reached and id != step)

    def _reaches(self, step: str, pinned: frozenset[str]) -> set[str]:
        """All that can bear on a step, by any route, while these tasks are pinned."""
        return self.solver.upstream(step, stop=pinned, by=self.solver.versions)

    def _versions_behind(self, step: str, pinned: frozenset[str]) -> tuple[Version, ...]:
        """The alternatives and mistakes that can bear on a step while these tasks are pinned."""
        reached = {step} | (self.solver.upstream(step, stop=pinned) - pinned)
        own_first = sorted(self.solver.versions, key=lambda version: version.step != step)
        return tuple(version for version in own_first if version.step in reached)

    def _is_constant(self, step: str) -> bool:
        """The answer does not depend on the data, so the hidden run cannot tell whether it was worked out."""
        if self._recording:
            return step in self._recording.constants
        task = self.exercise.steps.get(step)
        if task is None or self.given.evaluators(task) != (self.given.evaluator,):
            return False
        if self.hidden is None:  # then only a zero is known to be free for the guessing
            numbers = self.kind(step).numbers(self.expected(self.given.evaluator, step))
            return bool(numbers.size and abs(numbers).max() < NOISE)
        given, hidden = (self.expected(data.evaluator, step) for data in (self.given, self.hidden))
        if self.is_random(step):  # both come from the same random numbers
            return self.kind(step).is_same(given, hidden)
        match = self.against_reference(task, self.given.evaluator, hidden)
        return match is not None and match.ok

    def _blank_tolerance(self, task_id: str, blank: str) -> Tolerance:
        task = next(task for task in self.exercise.file.tasks if task.id == task_id)
        layers = [{"tolerance": own} for own in (task.tolerance, task.blanks[blank].tolerance) if own]
        return self.exercise.settings_for(*layers).tolerance

    def arguments(self, task: Task, evaluator: Evaluator) -> list[Any]:
        return [evaluator.arguments[n] if evaluator.arguments else evaluator.reference(n) for n in task.parameters]


def options_of(exercise: Exercise, task: Task) -> CompareOptions:
    return CompareOptions(
        exercise.task_settings[task.id].tolerance,
        task.compare,
        task.components == "rows",
        task.period,
        task.zero_below,
        ordered=task.ordered,
        extra_columns=task.extra_columns,
    )


def call_key(task: Task, evaluator: Evaluator) -> str:
    return f"{task.id}:{evaluator.case}"
