"""Which of a run's values is a task's result. The work counts, not the last state of a name."""

import math
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct

from grader.exercise.schema import Task
from grader.labels import numbers_in
from grader.marking.steps.findings import Findings
from grader.marking.values.kind import Flaw, Plain
from grader.running.records import Binding, Place, Run, Value

MOST_OTHER_NAMES = 200
MOST_COEFFICIENTS = 4  # a vector this short may hold separate results, as that of a fit does
CUT_SHORT = ("time", "memory", "processes", "disk", "result_size", "crash")


class Candidate(Struct, frozen=True):
    name: str  # as the student would write it
    value: "Value | None"
    variable: str
    entry: str | int | None = None  # in a dict or a named list, or a short vector
    has_other_name: bool = False
    time: int = 0
    set_at: Place | None = None
    replaced_at: Place | None = None  # of an earlier value

    def value_in(self, run: Run) -> "Value | None":
        """Its counterpart in a run on other data, where a statement may have had nothing to change."""
        value = run.values.get(self.variable)
        if self.replaced_at:
            own = [binding for binding in run.history if binding.name == self.variable]
            before = [old for old, new in pairwise(own) if new.place == self.replaced_at]
            before = [b for b in before if b.place != self.replaced_at] or [b for b in own if b.place == self.set_at]
            value = before[-1].value if before else value
        return value if self.entry is None else _entries(value).get(self.entry)


def _entries(value: "Value | None") -> "Mapping[Any, Value]":
    if isinstance(value, np.ndarray) and 1 < value.size <= MOST_COEFFICIENTS and value.size in value.shape:
        return dict(enumerate(map(np.array, np.asarray(value).ravel())))
    return value if isinstance(value, dict) else {}


Later = tuple[Task, Candidate]


class Candidates:
    def __init__(self, findings: Findings) -> None:
        self._findings, self._key, self._replayer = findings, findings.key, findings.given
        self._run = findings.runs.given
        self._earlier: dict[str, tuple[Candidate, bool] | None] = {}

    def last(self, task: Task) -> Candidate:
        """Under the task's own name. Among other accepted names, the one set last that has the right size."""
        run = self._run
        present = [name for name in run.values if name in task.variables]
        if len(present) > 1:
            # A deleted variable yields to one that is left. Which are left is known only if the run was not killed.
            if not any(problem.kind in CUT_SHORT for problem in run.problems):
                present = [name for name in present if name in run.names] or present
            present.sort(key=lambda n: (n in (task.id, f"{task.id}_"), self._has_asked_shape(task, run.values[n])))
        name = present[-1] if present else next((n for n in task.variables if n in run.names), task.id)
        time = next((binding.time for binding in reversed(run.history) if binding.name == name), 0)
        return Candidate(name, run.values.get(name), name, time=time)

    def earlier(self, task: Task) -> tuple[Candidate, bool] | None:
        """The value that counts if the last is not right, and whether later results follow from it."""
        if task.id not in self._earlier:
            self._earlier[task.id] = self._find_earlier(task)
        return self._earlier[task.id]

    def _find_earlier(self, task: Task) -> tuple[Candidate, bool] | None:
        last, others = self.last(task), list(self._replaced(task))[::-1]
        if not others or self.is_followed(task, last):
            return None
        if followed := next((candidate for candidate in others if self.is_followed(task, candidate)), None):
            return followed, True
        shaped = (candidate for candidate in (last, *others) if self._has_asked_shape(task, candidate.value))
        return None if (found := next(shaped, last)) is last else (found, False)

    def under_other_names(self, task: Task) -> list[Candidate]:
        """Values of the asked size that no other task has a claim to."""
        code, exercise = self._findings.runs.code, self._key.exercise
        taken = {finding.variable for finding in self._findings.by_task.values()}
        others = [t for t in exercise.steps.values() if t is not task and task.id not in self._key.ancestors(t.id)]
        steps_to_others = {name for t in others for variable in t.variables for name in code.inputs_of(variable)}
        # The solver's names for its other steps, such as a matrix to be drawn, are likely those of the sheet.
        sheet_names = exercise.solver.steps.keys() - exercise.solver.upstream(task.id)
        is_chance = self._key.proves_nothing(task.id)
        return [
            candidate
            for candidate in (*self._inside(self.last(task)), *self._unclaimed)
            if candidate.name not in taken | steps_to_others | sheet_names
            and not (isinstance(candidate.entry, int) and is_chance)
            and self._has_asked_shape(task, candidate.value, or_transposed=True)
        ]

    def is_named_like(self, task: Task, candidate: Candidate) -> bool:
        names = [name.lower() for name in task.variables]
        own = (candidate.entry if isinstance(candidate.entry, str) else candidate.name).lower()
        is_short_for = any(name.startswith(own) or name.replace("_squared", "2") == own for name in names if own[1:])
        return is_short_for or bool(get_close_matches(own, names, 1, 0.6))

    def is_followed(self, task: Task, candidate: Candidate) -> bool:
        return any(self.made_from(task, candidate, self.later_results(task)))

    def made_from(self, task: Task, candidate: Candidate, results: Iterable[Later]) -> Iterator[Candidate]:
        """Those of these later results that follow from this value."""
        got = self._read(task, candidate.value)
        for later, made in results if got is not None else ():
            if self._could_be_made_from(made, candidate) and self._follows(later, made, task, got):
                yield made

    def unexplained(self, task: Task, own: Candidate) -> list[Later]:
        """The results next after a task that follow neither from its own value nor from the right one."""
        right = self._key.expected(self._replayer.evaluator, task.id)
        sources = [got for got in (self._read(task, own.value), right) if got is not None]
        return [
            (later, made)
            for later, made in self.later_results(task)
            if self._pins(later, made, task) is not None
            and (value := self._read(later, made.value)) is not None
            and not self._replayer.fit(later, value)
            and not any(self._follows(later, made, task, got) for got in sources)
        ]

    def _could_be_made_from(self, made: Candidate, source: Candidate) -> bool:
        """It was set while the other stood. Of other names, only the text tells."""
        if made.has_other_name or source.has_other_name:
            return made.name != source.name and source.variable in self._findings.runs.code.sources_of([made.variable])
        history = self._run.history
        end = next((b.time for b in history if b.name == source.name and b.time > source.time), math.inf)
        times = [b.time for b in history if b.name == made.name and b.time <= made.time] or [made.time]
        return any(source.time <= time < end for time in times)

    def _follows(self, later: Task, made: Candidate, task: Task, got: Plain) -> bool:
        """Exactly this way: where ties leave a result free, that says nothing of its source."""
        if (others := self._pins(later, made, task)) is None or (value := self._read(later, made.value)) is None:
            return False
        if match := self._key.against_reference(task, self._replayer.evaluator, got):
            got = match.got
        kind, options = self._key.kind(later.id), self._key.options[later.id]
        replayer = self._replayer.supposing(others | {task.id: got})
        pins = replayer.own_pins(later.id)
        behind = self._key.versions_behind(later.id, frozenset(pins))
        versions = [v for v in behind if not v.code or (v.step == later.id and not made.has_other_name)]
        for some in (pins, {task.id: pins[task.id]})[: len(pins)]:
            for swaps in [(), *((version,) for version in versions)]:
                replay = replayer.replay(later.id, some, swaps)
                expected = kind.of_solver(replay.value) if replay and task.id in replay.used else None
                if expected is not None and (match := kind.compare(value, expected, options)) and match.ok:
                    return True
        return False

    def _pins(self, later: Task, made: Candidate, task: Task) -> dict[str, Plain] | None:
        """A later result's other inputs as they stood when it was made. None if they stand between the two."""
        results = {}
        for other in (self._key.exercise.steps[id] for id in self._key.inputs(later.id) if id != task.id):
            values = [b.value for b in self._run.history if b.name in other.variables and b.time <= made.time]
            if values and (got := self._read(other, values[-1])) is not None:
                results[other.id] = got
        return results if task.id in self._key.reaches(later.id, frozenset(results)) else None

    def later_results(self, task: Task) -> Iterator[Later]:
        """The tasks that can be made from this one and depend on the data, with the values that may count."""
        for later in self._key.exercise.steps.values():
            if task.id in self._key.ancestors(later.id) and not later.call and not self._key.is_constant(later.id):
                last = self.last(later)
                got = self._read(later, last.value)
                match = None if got is None else self._key.against_reference(later, self._replayer.evaluator, got)
                earlier = None if match and match.ok else self.earlier(later)
                if earlier or last.value is not None:
                    yield later, earlier[0] if earlier else last
                else:
                    yield from ((later, c) for c in self._unclaimed if self._has_asked_shape(later, c.value))

    def _replaced(self, task: Task) -> Iterator[Candidate]:
        """All values but the last that the task's names have had, oldest first."""
        last = self.last(task)
        own: list[Binding] = [binding for binding in self._run.history if binding.name in task.variables]
        for number, binding in enumerate(own):
            following = next((later for later in own[number + 1 :] if later.name == binding.name), None)
            if binding.value is not None and (following or binding.name != last.name):
                replaced_at = following.place if following else None
                name = binding.name
                yield Candidate(name, binding.value, name, None, False, binding.time, binding.place, replaced_at)

    @cached_property
    def _unclaimed(self) -> list[Candidate]:
        found = []
        for name, value in self._run.values.items():
            if name not in self._key.exercise.variables:
                found.append(Candidate(name, value, name, has_other_name=True))
                found += self._entries_of(name, value)
        return found[::-1][:MOST_OTHER_NAMES]  # the latest first

    def _inside(self, own: Candidate) -> list[Candidate]:
        """A task's variable may hold all that a function has returned, as from R's `eigen`."""
        return self._entries_of(own.name, own.value)[:MOST_OTHER_NAMES] if isinstance(own.value, dict) else []

    def _entries_of(self, name: str, value: "Value | None") -> list[Candidate]:
        entries = _entries(value).items()
        return [Candidate(self._spelled(name, key), entry, name, key, has_other_name=True) for key, entry in entries]

    def _spelled(self, name: str, key: str | int) -> str:
        in_r = self._run.language == "r"
        if isinstance(key, int):
            return f"{name}[{key + in_r}]"
        return f"{name}${key}" if in_r else f'{name}["{key}"]'

    def _read(self, task: Task, value: "Value | None") -> Plain | None:
        got = None if value is None else self._replayer.read(task, value)
        return None if isinstance(got, Flaw) else got

    def _has_asked_shape(self, task: Task, value: "Value | None", *, or_transposed: bool = False) -> bool:
        evaluator = self._replayer.evaluator
        if (got := self._read(task, value)) is None:  # NaN has a shape too
            shape = getattr(self._key.expected(evaluator, task.id), "shape", "")
            return not or_transposed and getattr(numbers_in(value), "shape", None) == shape
        match = self._key.against_reference(task, evaluator, got)
        return match is not None and (or_transposed or not match.flipped)
