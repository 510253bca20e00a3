"""What is left of a heatmap within the limits of its axes."""

from collections.abc import Sequence

import numpy as np

from grader.running.records import Numbers

Limits = Sequence[float] | Numbers


def crops(cells: Numbers, edges: tuple[Numbers, Numbers], limits: tuple[Limits, Limits]) -> list[Numbers]:
    """Empty if all of it is in view. Edges and limits are those of the rows, then of the columns."""
    rows, columns = map(_in_view, cells.shape, edges, limits)
    parts = (cells[some][:, others] for some in rows for others in columns)
    return [part for part in parts if 0 < part.size < cells.size]


def _in_view(count: int, edges: Numbers, limits: Limits) -> list[slice]:
    """A cell counts if its middle is in view. A last one cut in half may or may not: `xlim(0, 30)` means either."""
    middles = edges if len(edges) == count else (edges[:-1] + edges[1:]) / 2
    low, high = sorted(limits)
    near = 1e-6 * (high - low)
    inside = np.flatnonzero((middles >= low - near) & (middles <= high + near))
    if not len(inside):
        return []
    first, last = inside[0], inside[-1]
    halved = min(abs(middles[last] - low), abs(middles[last] - high)) <= near
    return [slice(first, last + 1), *([slice(first, last)] if halved else [])]
