"""Names a mistake by replaying it on the student's own inputs. It must explain every sample that it is given."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, partial
from itertools import combinations

from grader.exercise.schema import Task
from grader.exercise.solver import Version
from grader.marking.loose import LooseMatch, gap_of
from grader.marking.steps.evidence import Sample
from grader.marking.steps.finding import Finding
from grader.marking.steps.kept_rows import kept_rows
from grader.marking.steps.replayer import EXACT, Fit, Replayer
from grader.marking.values.kind import ROWS_LEFT_OUT, Match, Plain, Probe, Slip, SlipTest


def known_mistakes(
    task: Task,
    samples: Sequence[Sample],
    made_before: Container[str] = (),
    *,
    exactly: bool = False,
    singly: bool = False,
) -> Finding | None:
    """One mistake of the solver's, or two in different steps on the way to this task. A repeat is the likeliest."""
    kind = samples[0].replayer.key.kind(task.id)
    suspects = sorted(_suspects(task, samples[0].replayer), key=lambda version: version.code not in made_before)
    # One that leaves more freedom, such as any length, fits exactly whatever was rounded.
    suspects = [version for version in suspects if not (exactly and version.compare)]
    in_pairs = not (
        exactly or singly or samples[0].replayer.key.is_random(task.id)
    )  # each pair would need its own spread
    pairs = (pair for pair in combinations(suspects, 2) if pair[0].step != pair[1].step and in_pairs)
    for candidates in (((version,) for version in suspects), pairs):
        near = []  # within a wide tolerance, two mistakes may both fit
        for found in filter(None, (_replayed(task, samples, swaps) for swaps in candidates)):
            if max(gap_of(fit.match, kind) for fit in found.fits.values()) < EXACT:
                return found
            near.append(found)
        if near and not exactly:
            return near[0]
    return None


def _replayed(task: Task, samples: Sequence[Sample], swaps: Sequence[Version]) -> Finding | None:
    fits = {}
    for replayer, got in samples:
        if (fit := replayer.fit(task, got, swaps)) is None:
            return None
        fits[replayer] = fit
    return Finding("slips", slips=tuple(dict.fromkeys(map(_slip, swaps))), fits=fits)


def rows_left_out(task: Task, samples: Sequence[Sample]) -> Finding | None:
    """The result is right, or has a known mistake, on fewer rows of the data."""
    first = samples[0].replayer
    if first.kept_rows or task.is_function or first.key.is_random(task.id) or task.id in first.key.solver.checks:
        return None
    results = dict(samples)
    reduced = cache(lambda r: [*(r.supposing({}, rows) for rows in kept_rows(task, r, results[r])), r])
    for swaps in [(), *((version,) for version in _suspects(task, first))] if len(reduced(first)) > 1 else ():
        found: dict[Replayer, tuple[Replayer, Fit]] = {}
        for replayer, got in samples:
            if not (pair := next(((r, fit) for r in reduced(replayer) if (fit := r.fit(task, got, swaps))), None)):
                break
            found[replayer] = pair
        if len(found) == len(samples) and task.id in found[first][1].used:
            return Finding(
                "slips",
                slips=(*map(_slip, swaps), ROWS_LEFT_OUT),
                fits={replayer: Fit(fit.match) for replayer, (_, fit) in found.items()},
                kept_rows={replayer: r.kept_rows for replayer, (r, _) in found.items() if r.kept_rows},
            )
    return None


def general_slips(task: Task, samples: Sequence[Sample]) -> Finding | None:
    """A slip that needs no knowledge of the exercise, alone or on top of a known mistake."""
    kind = samples[0].replayer.key.kind(task.id)
    for from_own in (True, False):
        if found := _general(task, samples, (), kind.general_slips, from_own=from_own):
            return found
    for version in _suspects(task, samples[0].replayer):
        if found := _general(task, samples, (version,), kind.slips_on_top_of_a_mistake, from_own=True):
            return found
    return None


def _general(
    task: Task, samples: Sequence[Sample], swaps: tuple[Version, ...], tests: Iterable[SlipTest], *, from_own: bool
) -> Finding | None:
    probes, fits, used = [], dict[Replayer, Fit](), set[str]()
    for replayer, got in samples:
        found = replayer.against(task, got, replayer.own_pins(task.id) if from_own else {}, swaps)
        if not found or (expected := replayer.expected(task, found[0])) is None:
            return None
        replay, match = found
        if isinstance(match, LooseMatch):  # only beside one expected value is it clear what a slip has changed
            return None
        again = partial(replayer.match, task, replay=replay)
        options, observations = replayer.options(task, replay), replayer.evaluator.observations
        probes.append(
            Probe(
                got,
                expected,
                options,
                partial(_unless_known, got, match, again),
                observations,
                replayer.inputs(task.id, replay),
            )
        )
        fits |= {replayer: Fit(match, replay.used)} if match else {}
        used |= set() if replayer.evaluator.hidden else replay.used
    slip = next(filter(None, (test(probes) for test in tests)), None)
    return Finding("slips", slips=(*map(_slip, swaps), slip), fits=fits, sources=tuple(used)) if slip else None


def _unless_known(
    got: Plain, known: Match | None, match: Callable[[Plain], Match | None], value: Plain
) -> Match | None:
    return known if value is got else match(value)


def _suspects(task: Task, replayer: Replayer) -> list[Version]:
    """A mistake in an earlier task is not looked for where the student shows their own result for that."""
    behind = replayer.key.versions_behind(task.id, frozenset(replayer.own_pins(task.id)))
    return [version for version in behind if version.code]


def _slip(version: Version) -> Slip:
    return Slip(version.code, habit=version.code, general=False, swaps_axes=version.transposed)
