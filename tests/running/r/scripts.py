"""What the tests of the R harness share."""

import numpy as np
from msgspec.structs import replace

from grader.settings import resolve

DATA = {"Body.csv": b"id,height\na,170\nb,180\n"}


def limits(**changes):
    return replace(resolve().limits, **changes)


def kinds(run):
    return [problem.kind for problem in run.problems]


def plain(value):
    if isinstance(value, dict):
        return {name: plain(entry) for name, entry in value.items()}
    if isinstance(value, list):
        return [plain(entry) for entry in value]
    return value.tolist() if isinstance(value, np.ndarray) else value
