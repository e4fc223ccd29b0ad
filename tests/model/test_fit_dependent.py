"""Dependent columns: the right rank and fit, and NaN for what is not determined."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from rational import conditioned, digits, regress

import linreg

GROUPS = np.eye(3)[[0, 0, 1, 1, 1, 2, 2]]
Y = np.array([2, 3, 7, 5, 8, 11, 14])


def test_dummy_trap():
    with pytest.warns(linreg.RankWarning, match="of intercept, x1, x2, x3;") as caught:
        fit = linreg.fit(GROUPS, Y)
    assert caught[0].filename == __file__
    assert (fit.rank, fit.df_residual) == (3, 4)
    assert_allclose(fit.fitted, GROUPS @ [2.5, 20 / 3, 12.5], rtol=1e-14)
    assert_allclose(fit.coef, [12.5, -10, 20 / 3 - 12.5, 0], rtol=1e-14)
    assert np.isnan(fit.stderr).all()
    assert np.isinf(fit.vif).all()
    assert "dependent (rank 3 of 4)" in fit.summary()
    assert_allclose(fit.predict([[0, 0, 1], [0, 0, 0]]), [12.5, np.nan])


def test_svd_gives_the_shortest_coefficients():
    with pytest.warns(linreg.RankWarning):
        fit = linreg.fit(GROUPS, Y, method="svd")
    means = np.array([2.5, 20 / 3, 12.5])
    assert_allclose(fit.coef, [means.sum() / 4, *(means - means.sum() / 4)], rtol=1e-13)


def test_more_columns_than_rows():
    X, y = [[1, 4, 2, 7], [3, 1, 5, 2], [6, 2, 2, 9]], [5, 1, 8]
    with pytest.warns(linreg.RankWarning, match="rank 3 of 5"):
        fit = linreg.fit(X, y)
    assert (fit.fitted.tolist(), fit.r2, fit.df_residual) == (y, 1, 0)
    assert_allclose(fit.coef[0] + X @ fit.coef[1:], y, rtol=1e-14)
    assert_allclose(fit.predict(X), y, rtol=1e-14)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("copies", [1, 1000])
def test_typed_decimals_are_dependent(seed, copies):
    rng = np.random.default_rng(seed)
    n, offset = rng.integers(6, 25), 10 ** rng.integers(0, 12)
    a, b, other = rng.integers(-999, 999, (3, n)) + np.array([[offset], [0], [0]])
    columns = {"a": a / 100, "other": other * 1e-20, "b": b / 100, "sum": (a + b) / 100}
    y = rng.normal(size=n)
    tall = {name: column.repeat(copies) for name, column in columns.items()}
    with pytest.warns(linreg.RankWarning, match="of a, b, sum;"):
        fit = linreg.fit(tall, y.repeat(copies))
    kept = fit.coef != 0
    true = regress(np.transpose([*columns.values()])[:, kept[1:]], y, True)
    assert fit.rank == kept.sum() == 4
    assert digits(fit.coef[kept], true.coef) >= 10
    assert digits(fit.r2, true.r2) >= 10
    shrinkage = ((n - 4) / fit.df_residual) ** 0.5
    assert digits(fit.stderr[[0, 2]] / shrinkage, true.stderr[[0, 1 + kept[1]]]) >= 9
    assert np.isnan(fit.stderr[[1, 3, 4]]).all()
    assert_allclose(fit.predict(columns), fit.fitted[::copies], atol=1e-10)


def test_a_change_of_origin_involves_the_intercept():
    celsius = np.array([12.3, 15.1, 9.8, 20.4, 17.7, 13.3, 11.9])
    with pytest.warns(linreg.RankWarning, match="of intercept, C, F;"):
        linreg.fit({"C": celsius, "F": (celsius * 1.8 + 32).round(2)}, Y)


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ([0] * 7, "x1"),
        ([5] * 7, "intercept, x1"),
        ([0.3] * 6 + [0.1 + 0.2], "intercept, x1"),
    ],
)
def test_a_constant_predictor(column, names):
    with pytest.warns(linreg.RankWarning, match=f"of {names};"):
        fit = linreg.fit(column, Y)
    assert (fit.rank, fit.r2, fit.coef.tolist()) == (1, 0, [50 / 7, 0])
    assert np.isnan([fit.f, *fit.vif]).all()


def test_too_few_distinct_values_for_the_degree():
    with pytest.warns(linreg.RankWarning, match=r"of x1, x1\^2;"):
        fit = linreg.fit([0, 0, 1, 1, 1, 1, 1], Y, degree=2)
    assert_allclose(fit.coef, [2.5, 6.5, 0], rtol=1e-14)
    assert np.isfinite(fit.stderr[0])


def test_one_row():
    with pytest.warns(linreg.RankWarning):
        fit = linreg.fit([2], [3])
    assert fit.coef.tolist() == [3, 0]
    assert np.isnan([fit.r2, *fit.vif]).all()


@pytest.mark.parametrize("p", [2, 10, 60])
def test_nearly_dependent_is_not_dependent(p):
    rng = np.random.default_rng(p)
    assert (
        linreg.fit(conditioned(rng, 200, p, 1e11), rng.normal(size=200)).rank == p + 1
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("n", "offset"), [(12, 0), (200, 30), (12_000, 1)])
def test_coarse_columns_depend_to_their_own_precision(dtype, intercept, n, offset):
    rng = np.random.default_rng(n)
    a, b, c, y = rng.normal(offset, 1, size=(4, n)).astype(dtype)
    columns = {"a": a, "b": b, "sum": a + b, "c": c}
    for X in np.transpose([*columns.values()]), columns | {"c": c.astype(float)}:
        with pytest.warns(linreg.RankWarning, match="of (a, b, sum|x1, x2, x3);"):
            fit = linreg.fit(X, y, intercept=intercept)
        without = linreg.fit(np.c_[a, b, c].astype(float), y, intercept=intercept)
        assert_allclose(fit.fitted, without.fitted, rtol=1e-10)


def test_coarse_columns_that_do_not_depend():
    rng = np.random.default_rng(0)
    x, y = rng.uniform(1, 2, size=(2, 50)).astype(np.float32)
    assert linreg.fit(x, y, degree=20).rank == 21
    assert linreg.fit(np.c_[x, x + y / 10_000], y).rank == 3
    assert linreg.fit(np.float16([2020, 2021, 2021, 2022]), y[:4]).rank == 2


@pytest.mark.parametrize("degree", [40, 45, 60])
def test_a_degree_beyond_float64_still_gives_a_valid_fit(degree):
    x = np.linspace(0, 1, 200)
    y = np.sin(9 * x) + np.cos(999 * x)
    with pytest.warns(linreg.RankWarning, match="coefficients of x1"):
        fit = linreg.fit(x, y, degree=degree)
    assert np.isnan(fit.stderr[fit.coef == 0]).all()
    assert fit.r2 > linreg.fit(x, y, degree=30).r2
    assert_allclose(fit.predict(x), fit.fitted, atol=1e-12)
