"""Uses the harness and the loaded packages in the worker, so that forks inherit what a first use sets up."""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from grader.running.events import Cell, Script, Sink
from grader.running.harness.python import pictures
from grader.running.harness.python.session import Session
from grader.running.records import Request

_SCRIPT = """
import io
import numpy as np
import pandas as pd

table = pd.read_csv(io.BytesIO(b"id,a,b\\nx1,1,2.5\\nx2,2,1.5\\ny1,4,3.0\\nx3,3,0.5\\n"))
table = table[table["id"].str.startswith("x")]
numbers = table[["a", "b"]].astype(float)
X = ((numbers - numbers.mean()) / numbers.std()).to_numpy(dtype=float, copy=True).T
m, n = X.shape
for row in range(m):
    X[row, :] -= X.std(axis=1, ddof=1, keepdims=True)[row] * np.sqrt(X[row].mean() ** 2)
C = np.cov(X)
values, vectors = np.linalg.eigh(C @ C.T)
if not np.allclose(np.corrcoef(X), np.diag(values[np.argsort(-values)[::-1]])):
    text = str(X.round(2))
answers = {"choice": "a", "cloze": dict(n=n, m=2, names=["a", "b"])}
"""
_ONCE = """
numbers.groupby(table["a"] <= 2).transform("mean"), str(numbers.cov()), str(table.loc[table["a"] > 1, "b"])
"""
_rehearsed: set[str] = set()
_sessions: list[Session] = []  # kept, or each child would be the one to free the last


def rehearse_loaded(request: Request, sink: Sink) -> None:
    # The script comes last, since Python's cache of attribute look-ups keeps only the latest.
    for package, rehearse in (_REHEARSALS | {"pandas": partial(_rehearse_script, request, sink)}).items():
        if package in sys.modules and package not in _rehearsed:
            _rehearsed.add(package)
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                rehearse()


def _rehearse_script(request: Request, sink: Sink) -> None:
    for source in (_SCRIPT + _ONCE, *[_SCRIPT] * 8):
        _sessions.append(Session(Script("python", "rehearsal", (Cell(source),), notebook=True), request, sink))
        _sessions[-1].run(lambda: None)


def _rehearse_matplotlib() -> None:
    import matplotlib.pyplot as plt

    figure, (left, right) = plt.subplots(1, 2)
    try:
        figure.colorbar(left.imshow([[0, 1], [-1, 2]]))
        figure.colorbar(right.pcolormesh([[0, 1], [-1, 2]]))
        right.scatter([0], [1], label="points")
        right.legend()
        left.set(title=r"$\tilde{X}^T \Lambda_1$", xlabel=r"$\lambda$ x")
        figure.suptitle("Title")
        pictures.draw(figure, {})
    finally:
        plt.close(figure)
    for format_ in ("png", "pdf", "svg", "jpg"):
        pictures.blank(format_)


def _rehearse_seaborn() -> None:
    import matplotlib.pyplot as plt

    try:
        sys.modules["seaborn"].heatmap([[0, 1], [-1, 2]], annot=True, center=0)
    finally:
        plt.close("all")


def _rehearse_sklearn() -> None:
    sys.modules["sklearn.decomposition"].PCA().fit_transform([[0, 1], [-1, 2], [3, 1]])


_REHEARSALS: dict[str, Callable[[], None]] = {
    "matplotlib.pyplot": _rehearse_matplotlib,
    "seaborn": _rehearse_seaborn,
    "sklearn.decomposition": _rehearse_sklearn,
}
