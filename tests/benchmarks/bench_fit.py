"""fit with residuals, R² and standard errors, against scikit-learn and statsmodels."""

import problems
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import best_times, mean_times, ms, peak_bytes, print_table, times

import linreg


def calls(X, y):
    with_ones = sm.add_constant(X)

    def ours():
        fit = linreg.fit(X, y)
        return fit.coef, fit.residuals, fit.r2, fit.stderr

    def statsmodels():
        fit = sm.OLS(y, with_ones).fit()
        return fit.params, fit.resid, fit.rsquared, fit.bse

    # scikit-learn has no standard errors, and is timed for its coefficients alone.
    return {
        "linreg": ours,
        "scikit-learn": lambda: LinearRegression().fit(X, y),
        "statsmodels": statsmodels,
    }


def main():
    rows, ratios = [], []
    for label, X, y in problems.tall():
        contenders = calls(X, y)
        best = best_times(contenders, rounds=2, pause=0.12)
        ratios.append(min(best["scikit-learn"], best["statsmodels"]) / best["linreg"])
        memory = peak_bytes(contenders["linreg"]) / X.nbytes
        rows.append(
            [label, *map(ms, best.values()), times(ratios[-1]), f"{memory:.2f}"]
        )
    rows.append(["geometric mean", "", "", "", mean_times(ratios), ""])
    print_table(["X", *best, "vs the faster", "peak memory / X"], rows)

    best = best_times(calls(*problems.typical(100, 2)), rounds=10, repeats=50)
    ratio = times(best["scikit-learn"] / best["linreg"])
    print_table(
        ["X", *best, "vs scikit-learn"], [["100 × 2", *map(ms, best.values()), ratio]]
    )
