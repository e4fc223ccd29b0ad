"""The two 3×2 systems of the chapters, and what the triangle proves."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg

A = np.array([[1, 2], [2, 1], [2, -3]])
SYSTEM_1, SYSTEM_2 = np.array([2.5, 2, -2]), np.array([0, 2, -4])


@pytest.mark.parametrize("method", ["auto", "normal", "qr", "svd"])
def test_both_systems(method):
    assert_allclose(linreg.solve(A, SYSTEM_1, method=method), [0.5, 1], rtol=1e-14)
    assert_allclose(
        linreg.solve(A, SYSTEM_2, method=method) * 61, [-14, 59], rtol=1e-14
    )


def test_system_1_is_solved_exactly():
    fit = linreg.fit(A, SYSTEM_1, intercept=False)
    assert fit.coef.tolist() == [0.5, 1]
    assert fit.residuals.tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("rows", "crossing"),
    [([0, 1], [4 / 3, -2 / 3]), ([0, 2], [-8 / 7, 4 / 7]), ([1, 2], [1 / 4, 3 / 2])],
)
def test_lines_of_system_2_cross_in_pairs(rows, crossing):
    assert linreg.solve(A[rows], SYSTEM_2[rows]).tolist() == crossing


def test_projection_of_system_2():
    fit = linreg.fit(A, SYSTEM_2, intercept=False)
    assert fit.coef.tolist() == [-14 / 61, 59 / 61]
    assert_allclose(fit.fitted * 61, [104, 31, -205], rtol=1e-14)
    assert_allclose(fit.residuals * 61, [-104, 91, -39], rtol=1e-14)
    squares = fit.ss_total, fit.ss_regression, fit.ss_residual
    assert_allclose(squares, [20, 882 / 61, 338 / 61], rtol=1e-14)


def test_centred_identities_fail_for_system_2():
    fit = linreg.fit(A, SYSTEM_2, intercept=False)
    total, explained = (np.sum((v - fit.y.mean()) ** 2) for v in (fit.y, fit.fitted))
    assert not fit.centred
    assert np.round([total, explained, fit.ss_residual], 2).tolist() == [
        18.67,
        14.26,
        5.54,
    ]
    assert np.corrcoef(A[:, 0], fit.residuals)[0, 1] == pytest.approx(0.756, abs=5e-4)
    assert linreg.solve(A[:, 0], SYSTEM_2).tolist() == [-4 / 9]


@pytest.fixture(params=range(20))
def data(request):
    rng = np.random.default_rng(request.param)
    k = rng.integers(2, 7)
    n = rng.integers(k + 2, 200)
    units = 10 ** rng.uniform(-3, 4, k)
    X = rng.normal(size=(n, k)) + rng.normal(size=(n, 1)) + rng.normal(size=k)
    return X * units, X @ rng.normal(size=k) + rng.normal(3, 2, n)


def centre(v):
    return v - v.mean(axis=0)


def cosine(u, v):
    return u @ v / np.linalg.norm(u) / np.linalg.norm(v)


def test_sums_of_squares_add_up(data):
    fit = linreg.fit(*data)
    sides = [v @ v for v in (centre(data[1]), centre(fit.fitted), fit.residuals)]
    assert_allclose(
        [fit.ss_total, fit.ss_regression, fit.ss_residual], sides, rtol=1e-12
    )
    assert sides[0] == pytest.approx(sides[1] + sides[2], rel=1e-12)


def test_r2_is_a_squared_cosine(data):
    fit = linreg.fit(*data)
    assert fit.r2 == pytest.approx(
        cosine(centre(fit.y), centre(fit.fitted)) ** 2, 1e-12
    )


def test_residuals_are_uncorrelated_with_the_fit_and_each_predictor(data):
    fit = linreg.fit(*data)
    assert abs(cosine(np.ones_like(fit.y), fit.residuals)) < 1e-13
    for column in [fit.fitted, *data[0].T]:
        assert abs(np.corrcoef(column, fit.residuals)[0, 1]) < 1e-13


def test_a_coefficient_is_the_ratio_oa_to_ox1(data):
    """A is where the line through D, parallel to X₂, meets the line OX₁."""
    X, y = data[0][:, :2], data[1]
    fit = linreg.fit(X, y)
    (x1, x2), d = centre(X).T, centre(fit.fitted)
    across = x1 - x2 * (x1 @ x2) / (x2 @ x2)
    assert fit.coef[1] == pytest.approx(d @ across / (x1 @ across), rel=1e-10)


@pytest.mark.parametrize("k", [-3, 1e-9, 1e12])
def test_scaling_a_predictor_changes_only_its_coefficient(data, k):
    X, y = data
    factors = np.r_[k, np.ones(X.shape[1] - 1)]
    before, after = linreg.fit(X, y), linreg.fit(X * factors, y)
    assert_allclose(after.coef * np.r_[1, factors], before.coef, rtol=1e-11)
    assert_allclose(after.residuals, before.residuals, atol=1e-12)
    assert after.r2 == pytest.approx(before.r2, rel=1e-13)


def test_without_an_intercept_only_the_uncentred_triangle_holds(data):
    X, y = data
    fit = linreg.fit(X, y, intercept=False)
    assert y @ y == pytest.approx(fit.ss_regression + fit.ss_residual, rel=1e-12)
    assert fit.r2 == pytest.approx(cosine(y, fit.fitted) ** 2, rel=1e-12)
    gap = np.sum(centre(y) ** 2 - (fit.fitted - y.mean()) ** 2) - fit.ss_residual
    assert gap == pytest.approx(-2 * y.mean() * fit.residuals.sum(), rel=1e-8)
    assert abs(gap) > 1e-3
