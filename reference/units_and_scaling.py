"""The same PCA with height in millimetres, and on the correlation matrix. Observations are rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grader import alternative, mistake
from grader.algebra import Array, correlation_of, eigenpairs, in_order_of, with_correlation

if TYPE_CHECKING:
    from pandas import DataFrame

MM_PER_CM = 10
MIRROR: Array = np.array([1.0, -1.0])


def X(data: DataFrame) -> Array:
    return data[["height", "weight"]].to_numpy(dtype=float)


# Height in millimetres


def X_mm(X: Array) -> Array:
    return np.asarray(X * [MM_PER_CM, 1])


@mistake("not-converted", of=X_mm)
def _(X: Array) -> Array:
    return X


@mistake("both-converted", of=X_mm)
def _(X: Array) -> Array:
    return X * MM_PER_CM


for factor in (0.01, 0.1, 100, 1000):

    @mistake("wrong-conversion", of=X_mm)
    def _(X: Array, factor: float = factor) -> Array:
        return np.asarray(X * [factor, 1])


def S_mm(X_mm: Array) -> Array:
    return np.cov(X_mm.T)


@mistake("divided-by-n", of=S_mm)
def _(X_mm: Array) -> Array:
    return np.cov(X_mm.T, bias=True)


@mistake("not-centred", of=S_mm)
def _(X_mm: Array) -> Array:
    return X_mm.T @ X_mm / (len(X_mm) - 1)


@mistake("between-observations", of=S_mm, breaks=["lambda_mm", "share_mm", "v_mm"])
def _(X_mm: Array) -> Array:
    return np.cov(X_mm)


def lambda_mm(S_mm: Array) -> Array:
    return eigenpairs(S_mm)[0]


@mistake("divided-by-n", of=lambda_mm)
def _(lambda_mm: Array, X: Array) -> Array:
    return lambda_mm * (len(X) - 1) / len(X)


def share_mm(lambda_mm: Array) -> float:
    return _first_share(lambda_mm)


@mistake("shares-of-deviations", of=share_mm)
def _(lambda_mm: Array) -> float:
    return _first_share(np.sqrt(lambda_mm))


def v_mm(S_mm: Array, lambda_mm: Array) -> Array:
    return _first_vector(S_mm, lambda_mm)


@mistake("row-for-column", of=v_mm)
def _(v_mm: Array) -> Array:
    return v_mm * MIRROR


@mistake("row-for-column", of=v_mm)
def _(v_mm: Array) -> Array:
    return v_mm[::-1]


@mistake("all-components", of=v_mm)
def _(S_mm: Array) -> Array:
    return eigenpairs(S_mm)[1]


# The correlation matrix


def R(X: Array) -> Array:
    return np.asarray(np.corrcoef(X.T))


@alternative(of=R)
def _(S_mm: Array) -> Array:
    return correlation_of(S_mm)


@mistake("covariance-for-correlation", of=R)
def _(X: Array) -> Array:
    return np.cov(X.T)


@mistake("covariance-for-correlation", of=R)
def _(S_mm: Array) -> Array:
    return S_mm


@mistake("sd-with-n", of=R)
def _(R: Array, X: Array) -> Array:
    return R * len(X) / (len(X) - 1)


@mistake("divided-by-n", of=R)
def _(R: Array, X: Array) -> Array:
    return R * (len(X) - 1) / len(X)


@mistake("between-observations", of=R, breaks=["lambda_cor", "share_cor", "v_cor", "kaiser"])
def _(X: Array) -> Array:
    return np.asarray(np.corrcoef(X))


def lambda_cor(R: Array) -> Array:
    return eigenpairs(R)[0]


@mistake("sd-with-n", of=lambda_cor)
def _(lambda_cor: Array, X: Array) -> Array:
    return lambda_cor * len(X) / (len(X) - 1)


@mistake("covariance-for-correlation", of=lambda_cor)
def _(X: Array) -> Array:
    return eigenpairs(np.cov(X.T))[0]


def share_cor(lambda_cor: Array) -> float:
    return _first_share(lambda_cor)


@alternative(of=share_cor)
def _(lambda_cor: Array) -> float:
    return float(lambda_cor[0] / len(lambda_cor))


@mistake("shares-of-deviations", of=share_cor)
def _(lambda_cor: Array) -> float:
    return _first_share(np.sqrt(lambda_cor))


def v_cor(R: Array, lambda_cor: Array) -> Array:
    return _first_vector(R, lambda_cor)


@mistake("covariance-for-correlation", of=v_cor)
def _(X: Array) -> Array:
    return eigenpairs(np.cov(X.T))[1][:, 0]


@mistake("all-components", of=v_cor)
def _(R: Array) -> Array:
    return eigenpairs(R)[1]


def kaiser(lambda_cor: Array) -> int:
    return int((lambda_cor > 1).sum())


@mistake("covariance-for-correlation", of=kaiser)
def _(X: Array) -> int:
    return kaiser(eigenpairs(np.cov(X.T))[0])


# Mistakes that fit both analyses


@mistake("ascending-order", of=[lambda_mm, lambda_cor], compare="any-order")
def _(right: Array) -> Array:
    return right[::-1]


@mistake("standard-deviations", of=[lambda_mm, lambda_cor])
def _(right: Array) -> Array:
    return np.sqrt(right)


@mistake("percentages", of=[share_mm, share_cor])
def _(right: float) -> float:
    return 100 * right


@mistake("other-component", of=[share_mm, share_cor])
def _(right: float) -> float:
    return 1 - right


@mistake("all-components", of=[share_mm, share_cor])
def _(right: float) -> Array:
    return np.array([right, 1 - right])


@mistake("other-component", of=[v_mm, v_cor])
def _(right: Array) -> Array:
    return right[::-1] * MIRROR


# Here the first row is the other component, so this name is given only to a repeat.
@mistake("row-for-column", of=v_cor)
def _(v_cor: Array) -> Array:
    return v_cor * MIRROR


@mistake("not-unit-length", of=[v_mm, v_cor], compare="direction")
def _(right: Array) -> Array:
    return np.asarray(right / right[1])


# The identity


def one_plus_minus_r(R: Array) -> Array:
    return np.asarray(1 + abs(R[0, 1]) * MIRROR)


# Other data


def hidden_data(data: DataFrame, rng: np.random.Generator) -> DataFrame:
    """The correlation stays positive, so that its eigenvalues are still 1 + r and 1 - r in this order."""
    r = rng.uniform(0.35, 0.75)
    z = with_correlation(rng.standard_normal((len(data), 2)), np.array([[1, r], [r, 1]]))
    heights, weights = (rng.uniform([165, 64], [180, 80]) + rng.uniform([7, 9], [9, 12]) * z).round(2).T
    return data.assign(height=heights, weight=weights)


# Helpers


def _first_share(eigenvalues: Array) -> float:
    return float(eigenvalues[0] / eigenvalues.sum())


def _first_vector(matrix: Array, eigenvalues: Array) -> Array:
    return in_order_of(eigenvalues, eigenpairs(matrix)[1])[:, 0]
