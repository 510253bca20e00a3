"""Drawn lines, as both the harness and the marker read them."""

import numpy as np

from grader.running.records import Numbers


def finite(rows: Numbers) -> Numbers:
    return rows[np.isfinite(rows).all(axis=1)]


def unbroken(vertices: Numbers) -> list[Numbers]:
    """NaN lifts the pen."""
    gaps = np.flatnonzero(~np.isfinite(vertices).all(axis=1))
    return [part for part in map(finite, np.split(vertices, gaps)) if len(part) > 1]
