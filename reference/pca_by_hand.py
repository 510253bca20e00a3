"""A PCA of height and weight, one formula at a time. Observations are rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grader import alternative, mistake
from grader.algebra import (
    Array,
    Spectrum,
    correlation_of,
    eigenpairs,
    in_order_of,
    standardised,
    with_correlation,
)

if TYPE_CHECKING:
    from pandas import DataFrame

PLUS_MINUS = np.array([1.0, -1.0])
AFTER_S = ["r", "trace", "determinant", "lambda", "shares", "V", "angle", "scores"]


def X(data: DataFrame) -> Array:
    return data[["height", "weight"]].to_numpy(dtype=float)


# Means and spreads


def means(X: Array) -> Array:
    return np.asarray(X.mean(axis=0))


@mistake("averaged-across-variables", of=means)
def _(X: Array) -> Array:
    return np.asarray(X.mean())


@mistake("averaged-across-variables", of=means, breaks=["S", *AFTER_S])
def _(X: Array) -> Array:
    return np.asarray(X.mean(axis=1))


def sds(X: Array) -> Array:
    return np.asarray(X.std(axis=0, ddof=1))


@alternative(of=sds)
def _(centred: Array) -> Array:
    return np.sqrt(np.diag(_product(centred)))


# The same code as for S, so that this habit costs once.
@mistake("divided-by-n", of=sds)
def _(X: Array) -> Array:
    return np.asarray(X.std(axis=0))


@mistake("variances-for-deviations", of=sds)
def _(sds: Array) -> Array:
    return sds**2


# Covariance and correlation


def centred(X: Array, means: Array) -> Array:
    return X - means


@mistake("not-centred", of=centred)
def _(X: Array) -> Array:
    return X


@mistake("means-recycled", of=centred)
def _(X: Array, means: Array) -> Array:
    return X - np.resize(means, X.shape[::-1]).T


def S(centred: Array) -> Array:
    return _product(centred)


@alternative(of=S)
def _(X: Array, sds: Array) -> Array:
    return np.asarray(np.corrcoef(X.T) * np.outer(sds, sds))


@alternative(of=S)
def _(S: Array, sds: Array) -> Array:
    np.fill_diagonal(S, sds**2)
    return S


@mistake("divided-by-n", of=S)
def _(centred: Array) -> Array:
    return centred.T @ centred / len(centred)


@mistake("no-divisor", of=S)
def _(centred: Array) -> Array:
    return centred.T @ centred


@mistake("correlation-for-covariance", of=S)
def _(S: Array) -> Array:
    return correlation_of(S)


@mistake("between-observations", of=S, breaks=AFTER_S)
def _(X: Array) -> Array:
    return np.cov(X)


def r(S: Array) -> float:
    return float(correlation_of(S)[0, 1])


@alternative(of=r)
def _(S: Array, sds: Array) -> float:
    return float(S[0, 1] / sds.prod())


@mistake("covariance-for-correlation", of=r)
def _(S: Array) -> float:
    return float(S[0, 1])


@mistake("variances-for-deviations", of=r)
def _(S: Array) -> float:
    return float(S[0, 1] / np.diag(S).prod())


@mistake("whole-correlation-matrix", of=r)
def _(S: Array) -> Array:
    return correlation_of(S)


# Trace and determinant


def trace(S: Array) -> float:
    return float(np.trace(S))


@alternative(of=trace)
def _(sds: Array) -> float:
    return float(sds @ sds)


@mistake("trace-of-all-entries", of=trace)
def _(S: Array) -> float:
    return float(S.sum())


def determinant(S: Array) -> float:
    return float(np.linalg.det(S))


@mistake("determinant-added", of=determinant)
def _(S: Array) -> float:
    return float(S[0, 0] * S[1, 1] + S[0, 1] * S[1, 0])


@mistake("determinant-of-diagonal", of=determinant)
def _(S: Array) -> float:
    return float(S[0, 0] * S[1, 1])


# Eigenvalues


def spectrum(S: Array) -> Spectrum:
    return eigenpairs(S)


# A library's PCA or SVD starts from the data again, so these can happen beside a right S.
@mistake("not-centred", of=spectrum)
def _(X: Array) -> Spectrum:
    return eigenpairs(_product(X))


@mistake("correlation-for-covariance", of=spectrum)
def _(S: Array) -> Spectrum:
    return eigenpairs(correlation_of(S))


def lambda_(spectrum: Spectrum) -> Array:
    return spectrum[0]


@alternative(of=lambda_)
def _(trace: float, determinant: float) -> Array:
    return np.asarray((trace + PLUS_MINUS * np.sqrt(trace**2 - 4 * determinant)) / 2)


@mistake("ascending-order", of=lambda_, compare="any-order")
def _(lambda_: Array) -> Array:
    return lambda_[::-1]


@mistake("standard-deviations", of=lambda_)
def _(lambda_: Array) -> Array:
    return np.sqrt(lambda_)


@mistake("divided-by-n", of=lambda_)
def _(lambda_: Array, X: Array) -> Array:
    return lambda_ * (len(X) - 1) / len(X)


@mistake("singular-values", of=lambda_)
def _(lambda_: Array, X: Array) -> Array:
    return np.sqrt(lambda_ * (len(X) - 1))


@mistake("squared-singular-values", of=lambda_)
def _(lambda_: Array, X: Array) -> Array:
    return lambda_ * (len(X) - 1)


@mistake("shares-of-variance", of=lambda_)
def _(lambda_: Array) -> Array:
    return np.asarray(lambda_ / lambda_.sum())


@mistake("root-not-halved", of=lambda_)
def _(lambda_: Array) -> Array:
    return 2 * lambda_


@mistake("root-not-halved", of=lambda_)
def _(lambda_: Array) -> Array:
    return np.asarray(2 * lambda_ - lambda_.mean())


@mistake("root-forgotten", of=lambda_)
def _(lambda_: Array) -> Array:
    return np.asarray((lambda_.sum() + PLUS_MINUS * np.ptp(lambda_) ** 2) / 2)


@mistake("diagonal-for-eigenvalues", of=lambda_, compare="any-order")
def _(S: Array) -> Array:
    return np.diag(S)


# Shares of the variance


def shares(lambda_: Array) -> Array:
    return np.asarray(lambda_ / lambda_.sum())


@alternative(of=shares)
def _(lambda_: Array, trace: float) -> Array:
    return lambda_ / trace


@alternative(of=shares)
def _(lambda_: Array, S: Array) -> Array:
    return np.asarray(lambda_ / np.trace(S))


@mistake("percentages", of=shares)
def _(shares: Array) -> Array:
    return 100 * shares


@mistake("cumulative-shares", of=shares)
def _(shares: Array) -> Array:
    return np.cumsum(shares)


@mistake("shares-of-deviations", of=shares)
def _(shares: Array) -> Array:
    return np.asarray(np.sqrt(shares) / np.sqrt(shares).sum())


# Eigenvectors. With a wrong eigenvalue, each way of solving (S - lambda I) v = 0 gives other vectors.


def V(spectrum: Spectrum, lambda_: Array) -> Array:
    vectors = in_order_of(lambda_, spectrum[1])
    # With these signs V is a rotation, and so differs from its transpose.
    return _with_right_angle(vectors[:, 0] * np.copysign(1, vectors[0, 0]))


@alternative(of=V)
def _(S: Array, lambda_: Array) -> Array:
    return _by_first_row(S, lambda_)


@alternative(of=V)
def _(S: Array, lambda_: Array) -> Array:
    return _by_second_row(S, lambda_)


@alternative(of=V)
def _(S: Array, lambda_: Array) -> Array:
    return _with_right_angle(_by_first_row(S, lambda_)[:, 0])


@alternative(of=V)
def _(S: Array, lambda_: Array) -> Array:
    return _with_right_angle(_by_second_row(S, lambda_)[:, 0])


@mistake("vectors-not-sorted", of=V)
def _(V: Array) -> Array:
    return V[:, ::-1]


@mistake("vectors-in-rows", of=V, transposed=True)
def _(V: Array) -> Array:
    return V.T


@mistake("rows-reordered", of=V)
def _(V: Array) -> Array:
    return V[::-1]


@mistake("absolute-values", of=V)
def _(V: Array) -> Array:
    return np.abs(V)


@mistake("loadings", of=V)
def _(V: Array, lambda_: Array) -> Array:
    return V * np.sqrt(lambda_)


@mistake("not-unit-length", of=V, compare="direction")
def _(V: Array) -> Array:
    return np.asarray(V / V[0])


# The angle and the scores


def angle(V: Array) -> float:
    return float(np.degrees(np.arctan2(V[1, 0], V[0, 0])))


@mistake("radians", of=angle)
def _(angle: float) -> float:
    return float(np.radians(angle))


@mistake("radians", of=angle)
def _(angle: float) -> float:
    return float(np.radians(angle % 180))


@mistake("angle-from-other-axis", of=angle)
def _(angle: float) -> float:
    return 90 - angle


@mistake("other-component", of=angle)
def _(angle: float) -> float:
    return 90 + angle


@mistake("angle-mirrored", of=angle)
def _(angle: float) -> float:
    return -angle


def scores(centred: Array, V: Array) -> Array:
    return centred @ V


@mistake("transpose-forgotten", of=scores)
def _(centred: Array, V: Array) -> Array:
    return centred @ V.T


@mistake("correlation-for-covariance", of=scores)
def _(X: Array, V: Array) -> Array:
    return standardised(X) @ V


@mistake("whitened", of=scores)
def _(scores: Array) -> Array:
    return np.asarray(scores / scores.std(axis=0, ddof=1))


# The figure and the identities


def axes(V: Array, lambda_: Array) -> Array:
    return (V * np.sqrt(lambda_)).T


def sum_of_eigenvalues(lambda_: Array) -> float:
    return float(lambda_.sum())


def Lambda(lambda_: Array) -> Array:
    return np.diag(lambda_)


def gram(V: Array) -> Array:
    return V.T @ V


def identity() -> Array:
    return np.eye(2)


def rebuilt(V: Array, Lambda: Array) -> Array:
    return V @ Lambda @ V.T


def covariance_of_scores(scores: Array) -> Array:
    return np.cov(scores.T)


# Other data


def hidden_data(data: DataFrame, rng: np.random.Generator) -> DataFrame:
    """The correlation stays positive and height varies more, as textbook formulas for the angle assume."""
    r = rng.uniform(0.35, 0.75)
    z = with_correlation(rng.standard_normal((len(data), 2)), np.array([[1, r], [r, 1]]))
    people = rng.uniform([165, 64], [180, 80]) + rng.uniform([9, 6], [12, 8.5]) * z
    return data.assign(height=people[:, 0].round(2), weight=people[:, 1].round(2))


# Helpers


def _product(centred: Array) -> Array:
    return centred.T @ centred / (len(centred) - 1)


def _by_first_row(S: Array, eigenvalues: Array) -> Array:
    vectors = np.array([[S[0, 1], S[0, 1]], eigenvalues - S[0, 0]])
    return np.asarray(vectors / np.linalg.norm(vectors, axis=0))


def _by_second_row(S: Array, eigenvalues: Array) -> Array:
    return _by_first_row(S[::-1, ::-1], eigenvalues)[::-1]


def _with_right_angle(first: Array) -> Array:
    return np.column_stack([first, -PLUS_MINUS * first[::-1]])
