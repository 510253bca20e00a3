"""Loads in the worker what every fork would otherwise load again."""

import re
import sys
from contextlib import suppress
from importlib import import_module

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


def load_named(source: str) -> None:
    for module, words in _MODULES.items():
        if module not in sys.modules and re.search(words, source):
            with suppress(Exception):  # the student's own import will say what is wrong
                import_module(module)


def forget_unnamed(source: str) -> None:
    """In a fork. Importing seaborn adds colour maps to matplotlib, and a classmate's import must change no mark."""
    if "seaborn" in sys.modules and not re.search(r"\bseaborn\b", source):
        for module in [name for name in sys.modules if name.startswith("seaborn")]:
            del sys.modules[module]
        colormaps = sys.modules["matplotlib"].colormaps
        for name in list(colormaps):
            with suppress(ValueError):  # one of matplotlib's own
                colormaps.unregister(name)
