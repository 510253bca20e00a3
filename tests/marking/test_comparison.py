import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marking.comparison import Rule, compare
from grader.marking.tolerance import allowed
from grader.settings import resolve

seeds = st.integers(0, 2**32 - 1)
sizes = st.integers(2, 9)


def rule(how="numbers", tolerance=None, **options):
    return Rule(resolve({"tolerance": tolerance or {}}).tolerance, how, **options)


def passes(got, expected, *arguments):
    match = compare(np.array(got, dtype=float), np.array(expected, dtype=float), *arguments)
    return match is not None and match.ok


def orthogonal(rng, size):
    return np.linalg.qr(rng.standard_normal((size, size)))[0]


@given(seeds, sizes, st.booleans())
def test_flipping_signs_and_rotating_within_a_tie_never_fail(seed, size, in_rows):
    rng = np.random.default_rng(seed)
    values = np.sort(rng.integers(1, 4, size))[::-1].astype(float)
    vectors = orthogonal(rng, size)
    other = vectors * rng.choice([-1, 1], size)
    for value in set(values):
        tied = values == value
        other[:, tied] = other[:, tied] @ orthogonal(rng, tied.sum())
    if in_rows:
        vectors, other = vectors.T, other.T
    assert passes(other, vectors, rule("eigenvectors", in_rows=in_rows), values)


@given(seeds, sizes, st.floats(0.01, 1.5))
def test_rotating_across_distinct_eigenvalues_never_passes(seed, size, angle):
    vectors = orthogonal(np.random.default_rng(seed), size)
    other = vectors.copy()
    other[:, :2] = vectors[:, :2] @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    assert not passes(other, vectors, rule("eigenvectors"), np.arange(size, 0.0, -1))


@given(seeds, sizes, st.sampled_from(["numbers", "eigenvectors", "scores", "loadings"]), st.integers(-6, 6))
def test_an_error_beyond_the_tolerance_never_passes_and_one_within_it_does(seed, size, how, magnitude):
    rng = np.random.default_rng(seed)
    expected = orthogonal(rng, size) * 10.0**magnitude
    step = np.zeros((size, size))
    step[tuple(rng.integers(size, size=2))] = rng.choice([-1, 1])
    step *= allowed(expected, rule().tolerance)
    assert passes(expected + 0.99 * step, expected, rule(how))
    assert not passes(expected + 1.01 * step, expected, rule(how))


def test_signs_within_a_vector_are_not_free():
    vectors = orthogonal(np.random.default_rng(0), 4)
    assert not passes(np.abs(vectors), vectors, rule("eigenvectors"))
    assert not passes(vectors * [[1], [-1], [1], [1]], vectors, rule("eigenvectors"))


@pytest.mark.parametrize(
    ("got", "expected", "how", "verdict"),
    [
        (0, [0, 0, 0], rule(), False),
        ([np.nan], [1], rule(), False),
        ([[1], [2]], [1, 2], rule(), True),
        (1e-12, 1e-9, rule(), False),
        (-2e-16, 0, rule(), True),
        (258 / 259, 1, rule(), False),
        (0.1235, 0.12346, rule(tolerance={"significant": 4}), True),
        (0.1234, 0.12346, rule(tolerance={"significant": 4}), False),
        (3.62, 3.618034, rule(tolerance={"decimals": 2}), True),
        (3.61, 3.618034, rule(tolerance={"decimals": 2}), False),
        (0, 0.000304, rule(tolerance={"relative": 0.01, "absolute": 1e-9}), False),
        (-144.068, 35.932, rule("periodic", period=180), True),
        (125.932, 35.932, rule("periodic", period=180), False),
        ([-100, -162], [0.525731, 0.850651], rule("direction", {"decimals": 2}), True),
        ([0, 0], [0.525731, 0.850651], rule("direction", {"decimals": 2}), False),
        ([1e-9, 1e-9], [0.525731, 0.850651], rule("direction", {"decimals": 2}), False),
        ([1, 3, 2], [3, 2, 1], rule("any-order"), True),
        ([1, 1, 2], [2, 2, 1], rule("any-order"), False),
        ([[-2, 1], [-4, 3]], [[1, 2], [3, 4]], rule("loadings"), True),
        ([[1, 1], [3, 3]], [[1, 2], [3, 4]], rule("loadings"), False),
        ([1, 0, 0], [1, 0.0005, -0.3], rule(zero_below=0.001), True),
        ([1, 0, 0], [1, 0.002, -0.3], rule(zero_below=0.001), False),
    ],
)
def test_examples(got, expected, how, verdict):
    assert passes(got, expected, how) is verdict
