"""A solver: a module of small pure functions that form a graph.

A function's name is its result, and its parameters are the results that it needs.
"""

import inspect
import keyword
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from grader.errors import GraderError
from grader.exercise.schema import Comparison, Freedom

CURE = ". Correct the solver or the data."
RIGHT = "right"  # in a version of several steps, the parameter for the right value of each
Steps = Callable[..., Any] | list[Callable[..., Any]]
Function = TypeVar("Function", bound=Callable[..., Any])


class Unsuitable(Exception):
    """Raised by a step that has no single answer on this data. The message says why."""


@dataclass(frozen=True, eq=False)
class Version:
    """One way to do a step: the solver's own, another right one, or a mistake."""

    step: str
    needs: tuple[str, ...]  # the step's own name among these stands for its right value
    function: Callable[..., Any]
    code: str = ""  # of a mistake
    compare: Freedom | None = None
    transposed: bool = False
    breaks: tuple[str, ...] = ()
    differs: bool = False  # of an alternative: it is another right answer


def mistake(
    code: str,
    *,
    of: Steps,
    compare: Comparison | None = None,
    transposed: bool = False,
    breaks: Sequence[str] = (),
) -> Callable[[Function], Function]:
    """Declare a wrong version of a step, or of each in a list.

    `compare` replaces the task's comparison where the mistake leaves more freedom. `transposed` says that
    its vectors lie the other way, and so do their free signs. `breaks` names the later tasks that it makes
    impossible.
    """
    return _attach(of, code=code, compare=compare, transposed=transposed, breaks=tuple(breaks))


def alternative(*, of: Steps, differs: bool = False) -> Callable[[Function], Function]:
    """Declare another right way to a step, which gives another value once an earlier step has slipped.

    With `differs`, it gives another right answer even with no slip.
    """
    return _attach(of, differs=differs)


def _attach(of: Steps, **details: Any) -> Callable[[Function], Function]:
    steps, own_name = (of, RIGHT) if isinstance(of, list) else ([of], None)
    for step in steps:
        if not callable(step):
            raise TypeError(f"`of` takes the step's function, so write of={step} without quotation marks")

    def decorate(function: Function) -> Function:
        for step in steps:
            version = _version(step.__name__, function)
            needs = tuple(version.step if need == own_name else need for need in version.needs)
            step.__dict__.setdefault("versions", []).append(replace(version, needs=needs, **details))
        return function

    return decorate


def step_name(name: str) -> str:
    """Python cannot name a function `lambda`, so `lambda_` stands for it."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _version(name: str, function: Callable[..., Any]) -> Version:
    parameters = inspect.signature(function).parameters.values()
    needs = tuple(step_name(p.name) for p in parameters if p.default is p.empty)
    return Version(step_name(name), needs, function)


@dataclass(frozen=True)
class Solver:
    file: str
    steps: dict[str, Version]
    versions: tuple[Version, ...]  # alternatives and mistakes

    @classmethod
    def load(cls, source: str, file: str) -> "Solver":
        module = ModuleType(f"grader_solver_{abs(hash(source))}")
        module.__file__ = file
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            exec(compile(source, file, "exec"), vars(module))
        except Exception as error:
            raise failure(file, error) from None
        functions = {
            name: value
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__ and not name.startswith("_")
        }
        steps = {step_name(name): _version(name, function) for name, function in functions.items()}
        versions = tuple(v for function in functions.values() for v in function.__dict__.get("versions", ()))
        return cls(file, steps, versions)

    @cached_property
    def mistakes(self) -> tuple[Version, ...]:
        return tuple(version for version in self.versions if version.code)

    @cached_property
    def alternatives(self) -> tuple[Version, ...]:
        return tuple(version for version in self.versions if not version.code)

    def upstream(self, step: str, *, stop: Collection[str] = (), by: Iterable[Version] = ()) -> set[str]:
        """All that a step is made from, also by the versions in `by`. Steps in `stop` are not looked behind."""
        extra = list(by)
        found: set[str] = set()
        waiting = [step]
        while waiting:
            name = waiting.pop()
            own = self.steps[name].needs if name in self.steps else ()
            others = (need for v in extra if v.step == name for need in v.needs if need != name)
            for need in {*own, *others} - found:
                found.add(need)
                if need not in stop:
                    waiting.append(need)
        return found


def failure(file: str, error: Exception, doing: str = "") -> GraderError:
    """An error in the author's own code, with its line and no traceback."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
    place = f"{file}, line {line}" if line else file
    cure = ". A step gets the data file as its parameter `data`." if isinstance(error, FileNotFoundError) else CURE
    return GraderError(f"{place}: {type(error).__name__}: {error}{doing}{cure}")
