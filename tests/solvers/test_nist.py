"""NIST's certified regressions, and R's answers on real tables."""

import json

import numpy as np
import pandas as pd
import pytest
from rational import digits

import linreg

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{number}" for number in range(1, 6)]
TABLES = ["longley", "hald_cement", "duncan", "penguins", "penguins_species"]
TABLES += ["mtcars_suppressor", "anscombe_3", "anscombe_4"]


@pytest.fixture(params=NIST)
def nist(request, reference):
    certified = json.loads((reference / "nist" / "strd.json").read_text())[
        request.param
    ]
    X, y = np.array(certified["x"], float), np.array(certified["y"], float)
    model = certified["model"] | {"degree": certified["model"]["degree"] or 1}
    return X, y, model, certified


def test_certified_values(nist):
    X, y, model, certified = nist
    fit = linreg.fit(X, y, **model)
    assert digits(fit.coef, certified["coef"]) >= 13
    assert digits(fit.stderr, certified["stderr"]) >= 13
    assert digits(fit.sigma, certified["residual_sd"]) >= 13
    assert digits(fit.r2, certified["r_squared"]) >= 14


@pytest.mark.parametrize("in_runs", [False, True])
def test_certified_values_at_200_000_rows(nist, in_runs):
    X, y, model, certified = nist
    rows = np.tile(np.arange(len(y)), 200_000 // len(y) + 1)
    rows = np.sort(rows) if in_runs else rows
    fit = linreg.fit(X[rows], y[rows], **model)
    assert digits(fit.coef, certified["coef"]) >= 10
    assert digits(fit.r2, certified["r_squared"]) >= 10
    shrinkage = ((len(y) - fit.rank) / fit.df_residual) ** 0.5
    assert digits(fit.stderr / shrinkage, certified["stderr"]) >= 10


@pytest.mark.parametrize("method", ["normal", "qr", "svd"])
def test_textbook_methods_are_roughly_right_or_refuse(nist, method):
    X, y, model, certified = nist
    try:
        outcome = digits(
            linreg.fit(X, y, method=method, **model).coef, certified["coef"]
        )
    except ValueError as refusal:
        outcome = str(refusal)
    assert "use 'auto'" in outcome if isinstance(outcome, str) else outcome >= 3


@pytest.mark.parametrize("name", TABLES)
def test_agrees_with_r(reference, name):
    lm = json.loads((reference / "data" / "r_answers.json").read_text())[name]
    table = pd.read_csv(reference / "data" / lm["file"]).drop(index=lm["dropped_rows"])
    X = pd.get_dummies(table[lm["predictors"]], drop_first=True)
    fit = linreg.fit(X, table[lm["response"]])
    same = ["coef", "stderr", "t", "p", "sigma", "cooks_distance", "vif"]
    renamed = {"r2": "r_squared", "adj_r2": "adj_r_squared", "f": "F", "f_p": "F_p"}
    renamed |= {"leverage": "hatvalues", "df_residual": "df_resid"}
    for ours in [*same, *renamed]:
        theirs = np.array(lm[renamed.get(ours, ours)], float)
        np.testing.assert_allclose(
            getattr(fit, ours), theirs, rtol=1e-9, atol=1e-25, err_msg=ours
        )
    *terms, residual = lm["anova_ss"]
    assert (fit.ss_regression, fit.ss_residual) == pytest.approx(
        (sum(terms), residual), rel=1e-9
    )
