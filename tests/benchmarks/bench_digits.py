"""Correct digits, against NIST's certified values and against exact arithmetic."""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import print_table

import linreg

TESTS = Path(__file__).resolve().parents[1]
sys.path.append(str(TESTS))
from rational import conditioned, digits, regress  # noqa: E402

NIST = TESTS.parents[1] / "shared" / "reference" / "nist" / "strd.json"


def show(count):
    return f"{np.clip(count, 0, 15) + 0:.1f}"


def nist_row(name, certified):
    X, y = np.array(certified["x"], float), np.array(certified["y"], float)
    intercept, degree = certified["model"]["intercept"], certified["model"]["degree"]
    model = {"intercept": intercept, "degree": degree or 1}
    fit, copies = linreg.fit(X, y, **model), 200_000 // len(y) + 1
    tall = linreg.fit(X.repeat(copies, axis=0), y.repeat(copies), **model)
    A = np.column_stack([np.ones(len(y))] * intercept + [fit.X])
    with warnings.catch_warnings(action="ignore"):
        learnt = LinearRegression(fit_intercept=intercept).fit(fit.X, y)
        peers = [np.linalg.lstsq(A, y)[0], sm.OLS(y, A).fit().params]
    peers.append(np.r_[[learnt.intercept_] * intercept, learnt.coef_])
    counts = [digits(coef, certified["coef"]) for coef in [fit.coef, tall.coef, *peers]]
    return [name, *map(show, [*counts, digits(fit.stderr, certified["stderr"])])]


def random_row(exponent):
    rng, counts = np.random.default_rng(exponent), []
    for noise in [0, 1e-6, 1] * 4:
        A = conditioned(rng, 40, 5, 10.0**exponent)
        b = A @ rng.normal(size=5) + noise * rng.normal(size=40)
        tall = linreg.solve(A.repeat(5000, axis=0), b.repeat(5000))
        true, found = (
            regress(A, b).coef,
            [linreg.solve(A, b), tall, np.linalg.lstsq(A, b)[0]],
        )
        counts.append([digits(x, true) for x in found])
    return [f"1e{exponent}", *map(show, np.min(counts, axis=0))]


def main():
    columns = ["linreg", "at 200,000 rows", "lstsq"]
    if NIST.exists():
        rows = [nist_row(*item) for item in json.loads(NIST.read_text()).items()]
        others = ["statsmodels", "scikit-learn", "linreg's standard errors"]
        print_table(["set", *columns, *others], rows)
    else:
        print("NIST's sets are skipped: ../shared/reference is absent.\n")
    print_table(["condition number", *columns], map(random_row, [1, 3, 5, 8, 11]))
