"""Tests and diagnostics on real tables, against R and against statsmodels."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg

TABLES = ["longley", "hald_cement", "duncan", "penguins", "penguins_species"]
TABLES += ["mtcars_suppressor", "anscombe_3", "anscombe_4"]

#: Tables that come with statsmodels, each with its response and predictors.
DATASETS = {
    "longley": ("TOTEMP", ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR"]),
    "stackloss": ("STACKLOSS", ["AIRFLOW", "WATERTEMP", "ACIDCONC"]),
    "engel": ("foodexp", ["income"]),
    "grunfeld": ("invest", ["value", "capital", "firm"]),
    # One row, the District of Columbia, has great leverage.
    "statecrime": ("murder", ["poverty", "hs_grad", "single", "urban"]),
    "scotland": ("YES", ["COUTAX", "UNEMPF", "MOR", "GDP", "COUTAX_FEMALEUNEMP"]),
    "copper": ("WORLDCONSUMPTION", ["COPPERPRICE", "INCOMEINDEX", "TIME"]),
    "nile": ("volume", ["year"]),
}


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


@pytest.mark.parametrize("name", DATASETS)
def test_agrees_with_statsmodels(name):
    response, predictors = DATASETS[name]
    table = getattr(sm.datasets, name).load_pandas().data
    X = pd.get_dummies(table[predictors], drop_first=True, dtype=float)
    fit = linreg.fit(X, table[response])
    A = sm.add_constant(X.to_numpy(float))
    ols = sm.OLS(table[response].to_numpy(float), A).fit()
    influence = ols.get_influence()
    answers = {
        "coef": ols.params,
        "stderr": ols.bse,
        "t": ols.tvalues,
        "p": ols.pvalues,
        "sigma": ols.scale**0.5,
        "r2": ols.rsquared,
        "adj_r2": ols.rsquared_adj,
        "f": ols.fvalue,
        "f_p": ols.f_pvalue,
        "df_residual": ols.df_resid,
        "ss_regression": ols.ess,
        "ss_residual": ols.ssr,
        "leverage": influence.hat_matrix_diag,
        "cooks_distance": influence.cooks_distance[0],
        "vif": [variance_inflation_factor(A, j) for j in range(1, A.shape[1])],
    }
    # Statsmodels does not centre, which costs it digits on Longley's table.
    tolerance = 1e-6 if name == "longley" else 1e-9
    for ours, theirs in answers.items():
        np.testing.assert_allclose(
            getattr(fit, ours), theirs, rtol=tolerance, equal_nan=False, err_msg=ours
        )
