"""fit with residuals, R² and standard errors, against scikit-learn and statsmodels."""

import numpy as np
import problems
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import best_times, ms, peak_bytes, print_ratios, print_table

import linreg


def calls(X, y):
    with_ones = sm.add_constant(X)
    weights = np.random.default_rng(0).uniform(0.1, 1, len(y))

    def ours(weights=None):
        fit = linreg.fit(X, y, weights=weights)
        return fit.coef, fit.residuals, fit.r2, fit.stderr

    def statsmodels():
        fit = sm.OLS(y, with_ones).fit()
        return fit.params, fit.resid, fit.rsquared, fit.bse

    # scikit-learn has no standard errors, and is timed for its coefficients alone.
    return {
        "linreg": ours,
        "linreg, weighted": lambda: ours(weights),
        "scikit-learn": lambda: LinearRegression().fit(X, y),
        "statsmodels": statsmodels,
    }


def main():
    ratios = {}
    for label, X, y in problems.tall():
        contenders = calls(X, y)
        best = best_times(contenders, rounds=2, pause=0.12)
        ours, rival = best["linreg"], min(best["scikit-learn"], best["statsmodels"])
        ratios[f"{label} ({ms(ours)})"] = {
            "faster rival ÷ `fit`": rival / ours,
            "weighted ÷ plain": best["linreg, weighted"] / ours,
            "peak memory ÷ X": peak_bytes(contenders["linreg"]) / X.nbytes,
        }
    print_ratios(ratios)

    best = best_times(calls(*problems.typical(100, 2)), rounds=10, repeats=50)
    print_table(["X", *best], [["100 × 2", *map(ms, best.values())]])
