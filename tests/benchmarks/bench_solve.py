"""solve, against numpy, scipy and polars-ds."""

import numpy as np
import problems
import scipy.linalg
from polars_ds.linear_models import LR
from timing import best_times, mean_times, ms, peak_bytes, print_table, times

import linreg


def calls(A, b):
    return {
        "linreg": lambda: linreg.solve(A, b),
        "lstsq": lambda: np.linalg.lstsq(A, b),
        "gelsy": lambda: scipy.linalg.lstsq(A, b, lapack_driver="gelsy"),
        "polars-ds": lambda: LR().fit(A, b[:, None]),
    }


def main():
    rows, over_lapack, over_polars = [], [], []
    for label, A, b in problems.tall():
        contenders = calls(A, b)
        best = best_times(contenders, rounds=2, repeats=2, pause=0.12)
        over_lapack.append(min(best["lstsq"], best["gelsy"]) / best["linreg"])
        over_polars.append(best["polars-ds"] / best["linreg"])
        memory = peak_bytes(contenders["linreg"]) / A.nbytes
        ratios = times(over_lapack[-1]), times(over_polars[-1]), f"{memory:.2f}"
        rows.append([label, *map(ms, best.values()), *ratios])
    means = mean_times(over_lapack), mean_times(over_polars)
    rows.append(["geometric mean", "", "", "", "", *means, ""])
    ratios = "vs lstsq or gelsy", "vs polars-ds", "peak memory / A"
    print_table(["A", *best, *ratios], rows)
