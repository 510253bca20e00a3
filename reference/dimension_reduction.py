"""A whole PCA on the FADE/SAME scores. Variables are rows: X is m x n."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from grader import Unsuitable, alternative, mistake
from grader.algebra import (
    Array,
    Spectrum,
    correlation_of,
    eigenpairs,
    general_eigenpairs,
    in_order_of,
    random_correlation,
    singular_pairs,
    standardised,
    with_correlation,
)

if TYPE_CHECKING:
    from pandas import DataFrame

Mask = NDArray[np.bool_]
Pair = tuple[str, str]

VARIABLES = [
    "novelty.FADE",
    "novelty.SAME",
    "memory.FADE",
    "memory.SAME",
    "age",
    "memory",
    "V.HC.left",
    "V.HC.right",
]
AGE = VARIABLES.index("age")
OLDEST_YOUNG = 35
STRONG = 0.5
PAIRS = 3  # of strongly correlated variables
DRAWN_COLUMNS = 30
AFTER_C = ["R", "lambda", "Q", "X_tilde", "C_tilde", "R_tilde"]


# What the starter does


def raw(data: DataFrame) -> Array:
    table = data[VARIABLES].to_numpy(dtype=float)[_in_study(data)]
    if len(table) < len(VARIABLES) + 3:
        raise Unsuitable(f"only {len(table)} subjects have an id that starts with 'subA'")
    return table.T


def young(raw: Array) -> Mask:
    return np.asarray(raw[AGE] <= OLDEST_YOUNG)


def centred(raw: Array, young: Mask) -> Array:
    return _without_group_means(raw, young)


@mistake("all-subjects-kept", of=raw)
def _(data: DataFrame) -> Array:
    return data[VARIABLES].to_numpy(dtype=float).T


@mistake("age-limit-excluded", of=young)
def _(raw: Array) -> Mask:
    return np.asarray(raw[AGE] < OLDEST_YOUNG)


@mistake("groups-not-removed", of=centred)
def _(raw: Array) -> Array:
    return np.asarray(raw - raw.mean(axis=1, keepdims=True))


# Standardising


def X(centred: Array) -> Array:
    return standardised(centred.T).T


@mistake("sd-with-n", of=X)
def _(centred: Array) -> Array:
    return standardised(centred.T, ddof=0).T


@mistake("not-scaled", of=X)
def _(centred: Array) -> Array:
    return centred


@mistake("divided-by-variance", of=X)
def _(centred: Array) -> Array:
    return np.asarray(centred / centred.var(axis=1, ddof=1, keepdims=True))


@mistake("divided-by-variance", of=X)
def _(centred: Array) -> Array:
    return np.asarray(centred / centred.var(axis=1, keepdims=True))


@mistake("observations-standardised", of=X)
def _(centred: Array) -> Array:
    return standardised(centred)


@mistake("observations-standardised", of=X)
def _(centred: Array) -> Array:
    return standardised(centred, ddof=0)


@mistake("one-sd-for-all", of=X)
def _(centred: Array) -> Array:
    return np.asarray(centred / centred.std(ddof=1))


@mistake("one-sd-for-all", of=X)
def _(centred: Array) -> Array:
    return np.asarray(centred / centred.std())


@mistake("scaled-to-range", of=X)
def _(centred: Array) -> Array:
    return np.asarray((centred - centred.min(axis=1, keepdims=True)) / np.ptp(centred, axis=1, keepdims=True))


@mistake("not-centred", of=X)
def _(raw: Array) -> Array:
    return np.asarray(raw / raw.std(axis=1, ddof=1, keepdims=True))


@mistake("scaled-before-groups", of=X)
def _(raw: Array, young: Mask) -> Array:
    return _without_group_means(standardised(raw.T).T, young)


# Covariance and correlation


def C(X: Array) -> Array:
    return np.cov(X)


@alternative(of=C)
def _(X: Array) -> Array:
    return _product(X)


@mistake("divided-by-n", of=C)
def _(X: Array) -> Array:
    return np.cov(X, bias=True)


@mistake("no-divisor", of=C)
def _(C: Array, X: Array) -> Array:
    return np.asarray(C * (X.shape[1] - 1))


@mistake("divided-by-variables", of=C)
def _(C: Array, X: Array) -> Array:
    return np.asarray(C * (X.shape[1] - 1) / (len(X) - 1))


@mistake("covariance-of-unscaled", of=C)
def _(centred: Array) -> Array:
    return np.cov(centred)


@mistake("between-observations", of=C, breaks=AFTER_C)
def _(X: Array) -> Array:
    return np.cov(_observations(X))


@mistake("between-observations", of=C, breaks=AFTER_C)
def _(X: Array) -> Array:
    return np.asarray(_observations(X) @ X / (X.shape[1] - 1))


def R(C: Array) -> Array:
    return correlation_of(C)


@alternative(of=R)
def _(X: Array) -> Array:
    return np.asarray(np.corrcoef(X))


@alternative(of=R)
def _(C: Array) -> Array:
    return C


@alternative(of=R)
def _(X: Array) -> Array:
    return _product(X)


@mistake("divided-by-n", of=R)
def _(X: Array) -> Array:
    return np.cov(X, bias=True)


@mistake("between-observations", of=R)
def _(X: Array) -> Array:
    return np.asarray(np.corrcoef(_observations(X)))


# Eigenvalues


def spectrum(C: Array) -> Spectrum:
    return eigenpairs(C)


@alternative(of=spectrum)
def _(C: Array) -> Spectrum:
    return general_eigenpairs(C)


@alternative(of=spectrum)
def _(C: Array) -> Spectrum:
    return singular_pairs(C)


@alternative(of=spectrum)
def _(R: Array) -> Spectrum:
    return eigenpairs(R)


def variances(spectrum: Spectrum) -> Array:
    return spectrum[0]


def lambda_(variances: Array) -> Array:
    return variances


@mistake("ascending-order", of=lambda_)
def _(variances: Array) -> Array:
    return variances[::-1]


@mistake("not-sorted", of=lambda_, compare="any-order")
def _(variances: Array, C: Array) -> Array:
    return variances[np.argsort(_sorting_of_eig(C))]


@mistake("standard-deviations", of=variances)
def _(variances: Array) -> Array:
    return np.sqrt(np.abs(variances))


@mistake("singular-values", of=variances)
def _(X: Array) -> Array:
    return np.asarray(np.linalg.svd(X, compute_uv=False), dtype=float)


@mistake("squared-singular-values", of=variances)
def _(X: Array) -> Array:
    return np.asarray(np.linalg.svd(X, compute_uv=False) ** 2, dtype=float)


@mistake("divided-by-n", of=variances)
def _(variances: Array, X: Array) -> Array:
    return np.asarray(variances * (X.shape[1] - 1) / X.shape[1])


@mistake("shares-of-variance", of=variances)
def _(variances: Array) -> Array:
    return np.asarray(variances / variances.sum())


@mistake("shares-of-variance", of=variances)
def _(variances: Array) -> Array:
    return np.asarray(100 * variances / variances.sum())


@mistake("squared-eigenvalues", of=variances)
def _(variances: Array) -> Array:
    return variances**2


# Eigenvectors


def Q(spectrum: Spectrum, lambda_: Array) -> Array:
    return in_order_of(lambda_, spectrum[1])


@mistake("vectors-not-sorted", of=Q, compare="loadings")
def _(Q: Array) -> Array:
    return Q[:, ::-1]


@mistake("rows-reordered", of=Q, compare="loadings")
def _(Q: Array) -> Array:
    return Q[::-1, ::-1]


@mistake("rows-reordered", of=Q, compare="loadings")
def _(C: Array) -> Array:
    return np.asarray(np.linalg.eig(C)[1].real[_sorting_of_eig(C)], dtype=float)


@mistake("vectors-in-rows", of=Q, transposed=True)
def _(Q: Array) -> Array:
    return Q.T


@mistake("absolute-values", of=Q)
def _(Q: Array) -> Array:
    return np.abs(Q)


@mistake("loadings", of=Q)
def _(Q: Array, C: Array) -> Array:
    return np.asarray(Q * np.sqrt(np.abs(np.diag(Q.T @ C @ Q))))


for kept in (2, 3, 5):

    @mistake("components-dropped", of=Q)
    def _(Q: Array, kept: int = kept) -> Array:
        return Q[:, :kept]


# The transformed data


def X_tilde(Q: Array, X: Array) -> Array:
    return Q.T @ X


@alternative(of=X_tilde)
def _(Q: Array, X: Array) -> Array:
    return np.asarray(np.linalg.solve(Q, X), dtype=float)


@alternative(of=X_tilde)
def _(Q: Array, X: Array) -> Array:
    return np.asarray(Q.T @ (X - X.mean(axis=1, keepdims=True)))


@mistake("transpose-forgotten", of=X_tilde)
def _(Q: Array, X: Array) -> Array:
    return Q @ X


@mistake("unscaled-data-projected", of=X_tilde)
def _(Q: Array, centred: Array) -> Array:
    return Q.T @ centred


@mistake("unscaled-data-projected", of=X_tilde)
def _(Q: Array, raw: Array) -> Array:
    return Q.T @ raw


@mistake("unscaled-data-projected", of=X_tilde)
def _(Q: Array, raw: Array) -> Array:
    return np.asarray(Q.T @ (raw - raw.mean(axis=1, keepdims=True)))


@mistake("whitened", of=X_tilde)
def _(X_tilde: Array) -> Array:
    return np.asarray(X_tilde / X_tilde.std(axis=1, ddof=1, keepdims=True))


@mistake("only-printed-columns", of=X_tilde)
def _(X_tilde: Array) -> Array:
    return X_tilde[:, :5]


# Covariance and correlation after the transformation


def C_tilde(X_tilde: Array) -> Array:
    return np.cov(X_tilde)


@alternative(of=C_tilde)
def _(X_tilde: Array) -> Array:
    return _product(X_tilde)


@alternative(of=C_tilde)
def _(Q: Array, C: Array) -> Array:
    return Q.T @ C @ Q


@alternative(of=C_tilde)
def _(lambda_: Array) -> Array:
    return np.diag(lambda_)


@mistake("divided-by-n", of=C_tilde)
def _(X_tilde: Array) -> Array:
    return np.cov(X_tilde, bias=True)


@mistake("no-divisor", of=C_tilde)
def _(C_tilde: Array, X_tilde: Array) -> Array:
    return np.asarray(C_tilde * (X_tilde.shape[1] - 1))


@mistake("divided-by-variables", of=C_tilde)
def _(C_tilde: Array, X_tilde: Array) -> Array:
    return np.asarray(C_tilde * (X_tilde.shape[1] - 1) / (len(X_tilde) - 1))


@mistake("between-observations", of=C_tilde)
def _(X_tilde: Array) -> Array:
    return np.cov(_observations(X_tilde))


@mistake("not-transformed", of=C_tilde)
def _(X: Array) -> Array:
    return np.cov(X)


def R_tilde(X_tilde: Array) -> Array:
    return np.asarray(np.corrcoef(X_tilde))


@alternative(of=R_tilde)
def _(C_tilde: Array) -> Array:
    return correlation_of(C_tilde)


@mistake("covariance-for-correlation", of=R_tilde)
def _(X_tilde: Array) -> Array:
    return np.cov(X_tilde)


@mistake("between-observations", of=R_tilde)
def _(X_tilde: Array) -> Array:
    return np.asarray(np.corrcoef(_observations(X_tilde)))


# Figures and identities


def X_head(X: Array) -> Array:
    return X[:, :DRAWN_COLUMNS]


def X_tilde_head(X_tilde: Array) -> Array:
    return X_tilde[:, :DRAWN_COLUMNS]


def Lambda(lambda_: Array) -> Array:
    return np.diag(lambda_)


def identity() -> Array:
    return np.eye(len(VARIABLES))


def gram(Q: Array) -> Array:
    return Q.T @ Q


def rebuilt(Q: Array, Lambda: Array) -> Array:
    return Q @ Lambda @ Q.T


def total_variance(C: Array) -> float:
    return float(np.trace(C))


def total_variance_after(C_tilde: Array) -> float:
    return float(np.trace(C_tilde))


# The cloze


def n(X: Array) -> int:
    return int(X.shape[1])


def m(X: Array) -> int:
    return len(X)


def negative_pair_1(R: Array) -> Pair:
    return _strong_pairs(R, sign=-1, count=2)[0]


def negative_pair_2(R: Array) -> Pair:
    return _strong_pairs(R, sign=-1, count=2)[1]


def positive_pair(R: Array) -> Pair:
    return _strong_pairs(R, sign=1, count=1)[0]


def pair_columns(
    Q: Array, lambda_: Array, negative_pair_1: Pair, negative_pair_2: Pair, positive_pair: Pair
) -> list[int]:
    paired = [VARIABLES.index(name) for name in {*negative_pair_1, *negative_pair_2, *positive_pair}]
    leading = np.sort(np.argsort(-lambda_)[:PAIRS])
    if ((Q[paired][:, leading] ** 2).sum(axis=0) <= 0.5).any():
        raise Unsuitable(f"the strongly correlated pairs do not shape the first {PAIRS} columns of Q")
    return [int(column) + 1 for column in leading]


def first_column(pair_columns: list[int]) -> int:
    return pair_columns[0]


def last_column(pair_columns: list[int]) -> int:
    return pair_columns[-1]


def pc4(Q: Array) -> str:
    return _dominant(Q, component=4)


def pc5(Q: Array) -> str:
    return _dominant(Q, component=5)


def reduced_from(m: int) -> int:
    return m


def reduced_to(m: int) -> int:
    return m - PAIRS


# Other data


def hidden_data(data: DataFrame, rng: np.random.Generator) -> DataFrame:
    """The same people at the same ages, so that typed counts and index ranges still hold."""
    return _simulated(data, data, random_correlation(len(VARIABLES), rng), rng)


def student_data(data: DataFrame, rng: np.random.Generator) -> DataFrame:
    """Another number of people, and the given correlations between other variables."""
    count = round(len(data) * rng.uniform(0.7, 1.3))
    people = data.iloc[rng.integers(len(data), size=count)].reset_index(drop=True)
    people["subject"] = [f"{id[:4]}{number:03}" for number, id in enumerate(people["subject"], 1)]
    table, roles = raw(data), rng.permutation(len(VARIABLES))
    correlation = np.asarray(np.corrcoef(centred(table, young(table))))
    return _simulated(people, data, correlation[np.ix_(roles, roles)], rng)


def _simulated(people: DataFrame, model: DataFrame, correlation: Array, rng: np.random.Generator) -> DataFrame:
    """New measurements with this correlation within the age groups, near the model's means and spreads."""
    table, known = raw(people), raw(model)
    is_young, spread = young(table), centred(known, young(known)).std(axis=1)
    age_first = [AGE, *(row for row in range(len(VARIABLES)) if row != AGE)]
    noise = np.vstack([table[AGE], rng.standard_normal((len(VARIABLES) - 1, table.shape[1]))])
    scores = with_correlation(_without_group_means(noise, is_young).T, correlation[np.ix_(age_first, age_first)])
    group_means = table - centred(table, is_young)
    simulated, in_study = people.copy(), _in_study(people)
    for row, score in list(zip(age_first, scores.T, strict=True))[1:]:
        values = group_means[row] + spread[row] * (rng.uniform(-0.3, 0.3) + rng.uniform(0.8, 1.2) * score)
        column = people[VARIABLES[row]].to_numpy(dtype=float, copy=True)
        column[in_study] = values.round(4 - int(np.floor(np.log10(spread[row]))))
        simulated[VARIABLES[row]] = column
    return simulated


# Helpers


def _in_study(data: DataFrame) -> Mask:
    return np.array([id.startswith("subA") for id in data["subject"].tolist()])


def _without_group_means(table: Array, young: Mask) -> Array:
    result = table.copy()
    for group in (young, ~young):
        if group.any():
            result[:, group] -= table[:, group].mean(axis=1, keepdims=True)
    return result


def _product(X: Array) -> Array:
    """The covariance of rows that are taken to be centred."""
    return np.asarray(X @ X.T / (X.shape[1] - 1))


def _observations(X: Array) -> Array:
    if X.shape[1] > 4000:
        raise Unsuitable("a matrix between so many people is past the limit for a result")
    return X.T


def _sorting_of_eig(C: Array) -> NDArray[np.intp]:
    return np.argsort(-np.linalg.eig(C)[0].real)


def _strong_pairs(R: Array, *, sign: int, count: int) -> list[Pair]:
    pairs = [(VARIABLES[i], VARIABLES[j]) for i, j in combinations(range(len(R)), 2) if sign * R[i, j] > STRONG]
    if len(pairs) != count:
        condition = f"r > {STRONG}" if sign > 0 else f"r < -{STRONG}"
        raise Unsuitable(f"the text has room for {count} with {condition}, but the data has {len(pairs)} such pairs")
    return pairs


def _dominant(Q: Array, *, component: int) -> str:
    weights = Q[:, component - 1] ** 2
    if weights.max() <= 0.5 * weights.sum():
        raise Unsuitable(f"no single variable dominates component {component}")
    return VARIABLES[int(weights.argmax())]
