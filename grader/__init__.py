"""Grades numerical worksheets. `check` and `grade` are the Python API."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"
__all__ = ["GraderError", "check", "grade"]  # noqa: F822

# Imported on first use: `grader --help` and the workers must not pay for the judge.
_HOMES = {"check": "grader.grading.check", "grade": "grader.grading.grade", "GraderError": "grader.errors"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
