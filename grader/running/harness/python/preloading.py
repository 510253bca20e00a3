"""Loads in the worker what every fork would otherwise load again."""

import io
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from grader.running.harness.python import pictures

# Each module, and the words by which a script names it. Nothing else is ever imported for a student.
_MODULES = {
    "matplotlib.pyplot": r"matplotlib|pylab|seaborn|\.(?:plot|hist|boxplot)\b",
    "matplotlib.backends.backend_agg": r"matplotlib|pylab|seaborn|\.(?:plot|hist|boxplot)\b",
    "mpl_toolkits.axes_grid1": "axes_grid1",
    "seaborn": "seaborn",
    "numpy.testing": r"\btesting\b",
    **{
        f"{package}.{name}": rf"(?s)\A(?=.*\b{package}\b).*\b{name}\b"
        for package, names in {
            "scipy": "linalg stats sparse spatial optimize special io cluster",
            "sklearn": "decomposition preprocessing linear_model covariance datasets pipeline metrics",
        }.items()
        for name in names.split()
    },
}
_rehearsed: set[str] = set()


def load_named(source: str) -> None:
    for module, words in _MODULES.items():
        if module not in sys.modules and re.search(words, source):
            with suppress(Exception):  # the student's own import will say what is wrong
                import_module(module)


def rehearse_loaded() -> None:
    for package, rehearse in _REHEARSALS.items():
        if package in sys.modules and package not in _rehearsed:
            _rehearsed.add(package)
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                rehearse()


def _rehearse_pandas() -> None:
    import numpy as np
    import pandas as pd

    for _ in range(12):  # Python specialises code that has run a few times, and forks inherit that
        table = pd.read_csv(io.BytesIO(b"id,a,b\nx1,1,2.5\nx2,2,1.5\ny1,4,3.0\nx3,3,0.5\n"))
        table = table[table["id"].str.startswith("x")]
        numbers = table[["a", "b"]].astype(float)
        numbers = numbers - numbers.groupby(table["a"] <= 2).transform("mean")
        scaled = (numbers - numbers.mean()) / numbers.std()
        matrix = scaled.to_numpy().T
        str(scaled.cov()), str(scaled.corr().round(2)), str(matrix), table.loc[table["a"] > 1, "b"]
        np.linalg.eigh(np.cov(matrix)), np.allclose(np.corrcoef(matrix), 1)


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
    "pandas": _rehearse_pandas,
    "matplotlib.pyplot": _rehearse_matplotlib,
    "seaborn": _rehearse_seaborn,
    "sklearn.decomposition": _rehearse_sklearn,
}
