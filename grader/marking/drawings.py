"""Whether something drawn shows an expected value. Each way of drawing has one function."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from grader.marking.comparison import Rule, compare
from grader.running.records import Heatmap, Numbers, Panel
from grader.settings import Tolerance

VISIBLE = 0.01  # a difference below this share of the largest value cannot be seen in a figure
_DIRECTIONS = np.array([[1, 0, 1, 1], [0, 1, 1, -1]])


def heatmaps(panel: Panel, expected: Numbers, rule: Rule) -> Iterator[int]:
    expected = np.atleast_2d(expected)
    rule = replace(rule, tolerance=Tolerance(0, VISIBLE * float(np.abs(expected).max()), None, None, None))
    for number, heatmap in enumerate(panel.heatmaps):
        if heatmap.cells.size == expected.size and heatmap.cells.ndim == 2:
            matches = (compare(_unmasked(cells, expected), expected, rule) for cells in _orientations(heatmap))
            if any(match and match.ok for match in matches):
                yield number


def points(panel: Panel, expected: Numbers, rule: Rule) -> Iterator[int]:
    """In any order and any number of groups, centred or not, on either axis. Components may have any sign."""
    groups = [group for group in panel.points if group.ndim == 2 and group.shape[1] == 2]
    clouds = [group for group in groups if len(group) > 2]
    offers = [*groups, *(np.concatenate(some) for some in (groups, clouds) if len(some) > 1)]
    spread = np.where(np.ptp(expected, axis=0) > 0, np.ptp(expected, axis=0), 1)
    signs = list(product((1, -1), repeat=2)) if rule.compare != "numbers" else [(1, 1)]
    wanted = [_profile((expected - centre) * sign / spread) for centre in (0, expected.mean(axis=0)) for sign in signs]
    drawn = (
        _profile(offer[:, ::step] / spread) for offer in offers if offer.shape == expected.shape for step in (1, -1)
    )
    if any(np.abs(profile - one).max() <= VISIBLE for profile in drawn for one in wanted):
        yield 0


def arrows(panel: Panel, expected: Numbers, rule: Rule) -> Iterator[int]:
    """Each row is drawn from any point, with either sign, and all at one common scale."""
    vectors = np.atleast_2d(expected)
    lengths = np.linalg.norm(vectors, axis=1)
    drawn = np.array([line[-1] - line[0] for line in panel.lines[:1000] if len(line) >= 2]).reshape(-1, 2)
    along = np.abs(drawn @ vectors.T) / lengths
    across = np.abs(drawn @ (vectors[:, ::-1] * (1, -1)).T) / lengths
    scales = np.where((along > 0) & (across <= 2 * VISIBLE * along), along / lengths, np.nan)
    if any((np.abs(scales / scale - 1) <= 3 * VISIBLE).any(axis=0).all() for scale in scales[:, 0] if scale > 0):
        yield 0


def outlines(panel: Panel, expected: Numbers, rule: Rule) -> Iterator[int]:
    """One line or polygon through exactly these corners, or separate strokes that join them."""
    near = VISIBLE * (np.ptp(expected) or 1)
    strokes = set()
    for number, line in enumerate(panel.lines[:1000]):
        if 2 <= len(line) <= 10 * len(expected):
            at = np.abs(line[:, None] - expected).max(axis=2) <= near
            if at.any(axis=1).all() and at.any(axis=0).all():
                yield number
            elif at.any(axis=1).all():
                corners = at.argmax(axis=1).tolist()
                strokes |= {frozenset(side) for side in pairwise(corners) if side[0] != side[1]}
    if len(strokes) >= len(expected):
        yield len(panel.lines) + hash(expected.tobytes()) % 2**32


WAYS: dict[str, Callable[[Panel, Numbers, Rule], Iterator[int]]] = {
    "heatmap": heatmaps,
    "points": points,
    "arrows": arrows,
    "outline": outlines,
}
"""Each gives a number for every drawing in the panel that fits, so that none is counted twice."""


def _orientations(heatmap: Heatmap) -> list[Numbers]:
    upright = [heatmap.cells, heatmap.cells[::-1]]  # pcolormesh puts the first row at the bottom
    if not heatmap.any_orientation:
        return upright
    mirrored = upright + [cells[:, ::-1] for cells in upright]
    return mirrored + [cells.T for cells in mirrored]


def _unmasked(cells: Numbers, expected: Numbers) -> Numbers:
    """A symmetric matrix may be drawn as one triangle."""
    hidden = np.isnan(cells)
    if not hidden.any() or cells.shape != expected.shape or cells.shape[0] != cells.shape[1]:
        return cells
    mirrored = np.where(hidden, cells.T, cells)
    return np.where(np.eye(len(cells), dtype=bool) & hidden, expected, mirrored)


def _profile(cloud: Numbers) -> Numbers:
    """Sorted projections on four directions: the same for the same points in any order."""
    return np.sort(cloud @ _DIRECTIONS, axis=0)
