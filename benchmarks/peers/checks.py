"""The comparison that every peer's tests call. It is copied beside them, and runs in their environment.

Run as a script on the model solution, it records the expected values, so that no test computes them.
"""

import pickle
import sys
from pathlib import Path

import numpy as np

EXPECTED = Path(__file__).with_name("expected.pickle")


def passes(task: str, variables: dict) -> bool:
    expected = pickle.loads(EXPECTED.read_bytes())[task]
    given = np.asarray(variables[_variable(task)], dtype=float)
    if given.shape != expected.shape:
        return False
    if (axis := {"Q": 0, "X_tilde": 1}.get(task)) is not None:  # each component's sign is free
        given = given * np.where((given * expected).sum(axis=axis, keepdims=True) < 0, -1, 1)
    return bool(np.allclose(given, expected, rtol=1e-4, atol=1e-4))


def _variable(task: str) -> str:
    return "lambda_" if task == "lambda" else task


if __name__ == "__main__":
    import runpy

    model = runpy.run_path(sys.argv[1])
    EXPECTED.write_bytes(pickle.dumps({task: model[_variable(task)] for task in sys.argv[2:]}))
