"""Digits on NIST's certified regressions, and on twins that any clone can run.

A twin is hard in the same way as its original, and exact arithmetic certifies it.
"""

import json
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.linalg
from rational import design, digits, regress
from statsmodels.datasets import longley

import linreg

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{number}" for number in range(1, 6)]


def twins():
    """Give the x, y and options of a problem like each of NIST's."""
    rng = np.random.default_rng(0)

    def noisy(y, spread, decimals):
        return rng.normal(y, spread).round(decimals)

    reading = rng.uniform(0, 1000, 36).round(1)
    load = 150_000.0 * np.tile(np.arange(1, 21), 2)
    deflection = 7e-4 + 7e-7 * load - 3e-15 * load**2
    narrow = rng.uniform(-9, -3, 82).round(9)
    economy = longley.load_pandas()
    x = np.arange(21.0)
    quintic = np.polyval(np.ones(6), x)
    # Sixth differences of a quintic are zero, so this residual leaves the fit alone.
    residual = np.convolve(rng.integers(-99, 99, 15), [1, -6, 15, -20, 15, -6, 1])
    return {
        "line": (reading, noisy(reading - 0.3, 0.9, 1), {}),
        "huge units": (load, noisy(deflection, 2e-4, 5), {"degree": 2}),
        "no intercept": (x + 60, x + 130, {"intercept": False}),
        "three rows": ([2, 3, 7], [1, 4, 6], {"intercept": False}),
        "degree 10": (narrow, noisy(np.tanh(narrow + 6), 3e-3, 4), {"degree": 10}),
        "collinear": (economy.exog, economy.endog, {}),
        "exact quintic": (x, quintic, {"degree": 5}),
        "fading quintic": (x, np.polyval(np.ones(6), x / 8), {"degree": 5}),
        "residual 1e3": (x, quintic + residual, {"degree": 5}),
        "residual 1e5": (x, quintic + 100 * residual, {"degree": 5}),
        "residual 1e7": (x, quintic + 10_000 * residual, {"degree": 5}),
    }


TWINS = twins()


@cache
def twin(name):
    X, y, options = TWINS[name]
    X, y = np.array(X, float), np.array(y, float)
    model = {"intercept": True, "degree": 1} | options
    return X, y, model, regress(X, y, **model)


def nist(name, reference):
    given = json.loads((reference / "nist" / "strd.json").read_text())[name]
    X, y = np.array(given["x"], float), np.array(given["y"], float)
    model = given["model"] | {"degree": given["model"]["degree"] or 1}
    certified = SimpleNamespace(
        coef=given["coef"],
        stderr=given["stderr"],
        sigma=given["residual_sd"],
        r2=given["r_squared"],
    )
    return X, y, model, certified


@pytest.fixture(params=[*NIST, *TWINS])
def problem(request):
    if request.param in TWINS:
        return twin(request.param)
    return nist(request.param, request.getfixturevalue("reference"))


def test_certified_values(problem):
    X, y, model, certified = problem
    fit = linreg.fit(X, y, **model)
    assert digits(fit.coef, certified.coef) >= 13
    assert digits(fit.stderr, certified.stderr) >= 13
    assert digits(fit.sigma, certified.sigma) >= 13
    assert digits(fit.r2, certified.r2) >= 14


@pytest.mark.parametrize("in_runs", [False, True])
def test_certified_values_at_200_000_rows(problem, in_runs):
    X, y, model, certified = problem
    rows = np.tile(np.arange(len(y)), 200_000 // len(y) + 1)
    rows = np.sort(rows) if in_runs else rows
    fit = linreg.fit(X[rows], y[rows], **model)
    assert digits(fit.coef, certified.coef) >= 10
    assert digits(fit.r2, certified.r2) >= 10
    shrinkage = ((len(y) - fit.rank) / fit.df_residual) ** 0.5
    assert digits(fit.stderr / shrinkage, certified.stderr) >= 10


def by_scipy(method, A, y):
    """Solve by another's code for the same method, to see what the method can do."""
    if method == "normal":
        return scipy.linalg.lu_solve(scipy.linalg.lu_factor(A.T @ A), A.T @ y)
    if method == "qr":
        Q, R = scipy.linalg.qr(A, mode="economic")
        return scipy.linalg.solve_triangular(R, Q.T @ y)
    return scipy.linalg.pinv(A) @ y


@pytest.mark.parametrize("method", ["normal", "qr", "svd"])
def test_textbook_methods_answer_when_they_can_and_are_never_far_wrong(problem, method):
    X, y, model, certified = problem
    A = design(X, **model).astype(float)
    possible = digits(by_scipy(method, A, y), certified.coef)
    try:
        coef = linreg.fit(X, y, method=method, **model).coef
    except ValueError as refusal:
        # They refuse below four digits, and two codes' rounding can differ by two.
        if possible >= 6 or "use 'auto'" not in str(refusal):
            raise
    else:
        assert digits(coef, certified.coef) >= max(3, possible - 3)
