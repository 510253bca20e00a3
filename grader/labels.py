"""Numbers whose rows and columns have names, such as group means. They are compared by name, not by position."""

from collections.abc import Iterable
from typing import Any

import numpy as np

MOST_LABELS = 1000  # along one axis; more are observations, whose order is the data's

Labels = tuple[tuple[str, ...], tuple[str, ...]]
"""Of the rows (or a vector's entries) and of the columns. Empty where there are none."""


class Labelled(np.ndarray[Any, np.dtype[np.float64]]):
    labels: Labels = ((), ())  # what is computed from it has none


def labelled(numbers: Any, labels: Labels) -> Any:
    if not any(labels) or not isinstance(numbers, np.ndarray):
        return numbers
    named = numbers.view(Labelled)
    named.labels = labels
    return named


def labels_of(value: Any) -> Labels:
    """Of a dict, a Series or a DataFrame. A table's column of text names its rows."""
    if isinstance(value, np.ndarray):
        return value.labels if isinstance(value, Labelled) else ((), ())
    if not hasattr(value, "iloc"):
        return _texts(value) if isinstance(value, dict) else (), ()
    rows = () if type(value.index).__name__ == "RangeIndex" else _texts(value.index)
    if value.ndim == 1:
        return rows, ()
    numeric = [dtype.kind in "biufc" for dtype in value.dtypes]
    if not all(numeric):
        rows = _texts(value.iloc[:, numeric.index(False)])
    counted = type(value.columns).__name__ == "RangeIndex"
    return rows, () if counted else _texts(value.columns[numeric])


def numbers_in(value: Any) -> Any:
    """Without its labels: the values of a dict, and the numeric columns of a table."""
    if isinstance(value, dict):
        return list(value.values())
    is_table = hasattr(value, "iloc") and value.ndim == 2
    return value.select_dtypes(["number", "bool"]).to_numpy(dtype=float) if is_table else value


def _texts(names: Any) -> tuple[str, ...]:
    entries: Iterable[object] = names if len(names) <= MOST_LABELS else ()
    return tuple(f"{name:.12g}" if isinstance(name, float) else str(name)[:200] for name in entries)
