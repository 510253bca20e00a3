"""One operation does everything: evaluate a step with some values pinned and some steps swapped."""

import copy
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from grader.exercise.solver import Solver, Version

Influence = frozenset[str | Version]
"""The pins and swaps that a value came from. The reference value has none."""

Memo = dict[tuple[str, Influence], Any]
AS_REFERENCE = object()  # pins a step to its reference value, whatever is pinned or swapped before it
_NONE: Influence = frozenset()
_LARGEST_KEPT = 1 << 20  # bytes


class World:
    """A solver on one set of inputs: the given data, the hidden data, or one case for a function."""

    def __init__(self, solver: Solver, roots: Mapping[str, Any], *, hidden: bool = False, case: str = "") -> None:
        self.solver = solver
        self.roots = roots
        self.hidden = hidden
        self.case = case
        self._shared: Memo = {}

    def reference(self, step: str) -> Any:
        known = self._shared.get((step, _NONE))
        return self.evaluate(step, {}, (), {})[0] if known is None else known

    def evaluate(
        self, step: str, pins: Mapping[str, Any], swaps: Sequence[Version], memo: Memo
    ) -> tuple[Any, Influence]:
        """`memo` keeps what depends on the pins, so it belongs to one student. Raises what a step raises."""
        swapped = {version.step: version for version in swaps}
        seen: dict[str, tuple[Any, Influence]] = {}

        def get(name: str) -> tuple[Any, Influence]:
            if name in pins:
                pin = pins[name]
                return (self.reference(name), _NONE) if pin is AS_REFERENCE else (pin, frozenset({name}))
            if name in self.roots:
                return self.roots[name], _NONE
            if name not in seen:
                seen[name] = apply(swapped.get(name) or self.solver.steps[name])
            return seen[name]

        def apply(version: Version) -> tuple[Any, Influence]:
            own = self.solver.steps[version.step]
            inputs = [apply(own) if need == version.step else get(need) for need in version.needs]
            influence = _NONE.union(*(origin for _, origin in inputs), () if version is own else {version})
            key = version.step, influence
            if key not in self._shared and key not in memo:
                value = _call(version, [value for value, _ in inputs])
                # A single mistake on the reference is the same for every student, and is kept unless it is large.
                common = len(influence) == 1 and isinstance(next(iter(influence)), Version)
                kept = not influence or (common and getattr(value, "nbytes", 0) <= _LARGEST_KEPT)
                (self._shared if kept else memo)[key] = value
            return (self._shared if key in self._shared else memo)[key], influence

        return get(step)


def _call(version: Version, inputs: list[Any]) -> Any:
    # Copies, because a step that works in place would otherwise change every later student's expected values.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        value = version.function(*map(copy.deepcopy, inputs))
    if value is None:
        raise TypeError(f"the step '{version.step}' returns nothing")
    return value
