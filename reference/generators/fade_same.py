"""Writes the synthetic FADE_SAME.csv: invented people with the structure of the real study.

The means, spreads and correlations are those of the FADE/SAME data that Joram Soch published.
"""

import sys

import numpy as np
import pandas as pd

from grader.algebra import standardised, with_correlation

# Mean and standard deviation up to age 35, then above
MOMENTS = {
    "novelty.FADE": (-1.57, 0.53, -1.57, 0.51),
    "novelty.SAME": (0.00, 0.57, -0.30, 0.45),
    "memory.FADE": (-1.27, 0.50, -0.71, 0.41),
    "memory.SAME": (0.00, 0.67, -0.90, 0.43),
    "age": (24.1, 4.0, 64.0, 6.7),
    "memory": (0.82, 0.07, 0.77, 0.07),
    "V.HC.left": (3419, 328, 3214, 288),
    "V.HC.right": (3471, 325, 3297, 303),
}
# Within the age groups, with the variables before
CORRELATIONS = [
    [],
    [-0.74],
    [0.07, -0.09],
    [0.02, 0.09, -0.82],
    [0.10, -0.09, 0.11, -0.11],
    [-0.03, 0.16, -0.29, 0.33, -0.11],
    [0.07, -0.09, -0.06, -0.01, -0.10, 0.09],
    [0.08, -0.08, -0.10, 0.02, -0.11, 0.12, 0.89],
]
YOUNG, OLD, OTHER_STUDY = 106, 153, 24


def correlation() -> pd.DataFrame:
    lower = np.array([row + [0.0] * (len(MOMENTS) - len(row)) for row in CORRELATIONS])
    return pd.DataFrame(lower + lower.T + np.eye(len(MOMENTS)), index=list(MOMENTS), columns=list(MOMENTS))


def generate(seed: int = 2) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    study = pd.concat([_group(YOUNG, (18, 35), rng), _group(OLD, (51, 80), rng)])
    other = _group(OTHER_STUDY, (18, 35), rng)
    parts = []
    for prefix, people in (("subA", study), ("subB", other)):
        shuffled = people.iloc[rng.permutation(len(people))].reset_index(drop=True)
        shuffled.insert(0, "subject", [f"{prefix}{number:03}" for number in range(1, len(people) + 1)])
        parts.append(shuffled)
    return pd.concat(parts, ignore_index=True)


def _group(size: int, ages: tuple[int, int], rng: np.random.Generator) -> pd.DataFrame:
    at = 0 if ages[0] < 35 else 2
    mean, spread = MOMENTS["age"][at : at + 2]
    age = np.clip(np.round(mean + spread * standardised(rng.standard_normal(size))), *ages)
    age[:3] = ages[1]  # a few at exactly 35 tell `<` from `<=`
    names = ["age", *(name for name in MOMENTS if name != "age")]
    noise = np.column_stack([age, rng.standard_normal((size, len(names) - 1))])
    scores = with_correlation(noise, correlation().loc[names, names].to_numpy())
    columns = {name: (MOMENTS[name][at] + MOMENTS[name][at + 1] * z) for name, z in zip(names, scores.T, strict=True)}
    rounded = {name: values.round(1 if name.startswith("V.") else 4) for name, values in columns.items()}
    return pd.DataFrame(rounded | {"age": age.astype(int)})[list(MOMENTS)]


if __name__ == "__main__":
    generate().to_csv(sys.argv[1], index=False, lineterminator="\n")
