"""Writes the course's invented data files: `python reference/generators/course_data.py exercises`."""

import sys
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd

from grader.algebra import Array

MODULUS = 2**31 - 1
DECIMALS = 8  # far beyond any tolerance, and short of the digits in which machines differ


def Z(seed: int, n: int, k: int) -> Array:
    """Standard normal numbers from the Park-Miller generator, which any language can repeat."""
    state, numbers = seed, []
    for _ in range(n * k):
        state = 16807 * state % MODULUS
        numbers.append(NormalDist().inv_cdf(state / MODULUS))
    return np.reshape(numbers, (n, k))


def body() -> pd.DataFrame:
    z = Z(5150, 200, 2).T
    height = 172 + 9 * z[0]
    return pd.DataFrame({"height": height, "weight": 70 + 0.55 * (height - 172) + 7 * z[1]}).round(DECIMALS)


def collinear() -> pd.DataFrame:
    z = Z(6160, 200, 3).T
    # Rounded before they are added, so that x3 is their exact sum in the file as well.
    x1 = (100 + 15 * z[0]).round(DECIMALS)
    x2 = (50 + 0.6 * (x1 - 100) + 9 * z[1]).round(DECIMALS)
    columns = {"x1": x1, "x2": x2, "x3": x1 + x2, "x4": x1 + x2 + 0.5 * z[2], "x5": 50 + 8 * z[2]}
    return pd.DataFrame(columns).round(DECIMALS)


def flats() -> pd.DataFrame:
    """Central flats tend to be smaller, so the unrotated components mix size and location.

    Most variables lean a little on the other factor. On two pure groups, the usual varimax iteration swings
    around its goal for hundreds of steps, and libraries stop at different points.
    """
    size, rest, *noise = Z(7170, 180, 7).T
    location = -0.3 * size + 0.95 * rest
    counts = {
        "rooms": (3.4 + 1.0 * size + 0.5 * noise[1]).clip(1),
        "bathrooms": (1.8 + 0.65 * size + 0.22 * location + 0.25 * noise[2]).clip(1),
        "stops": (8 + 2.8 * location + 0.7 * size + 1.2 * noise[3]).clip(0),
    }
    return pd.DataFrame(
        {
            "area": (85 + 17 * size - 5 * location + 7 * noise[0]).round(1),
            **{name: values.round().astype(int) for name, values in counts.items()},
            "crime": (50 + 11 * location - 3 * size + 7 * noise[4]).round(1),
        }
    )


FILES = {
    "pca-by-hand/body.csv": body,
    "units-and-scaling/body.csv": body,
    "collinearity/collinear.csv": collinear,
    "interpreting-components/flats.csv": flats,
}

if __name__ == "__main__":
    for file, generate in FILES.items():
        generate().to_csv(Path(sys.argv[1], file), index=False, lineterminator="\n")
