"""solve, against numpy, scipy and polars-ds."""

import numpy as np
import problems
import scipy.linalg
from polars_ds.linear_models import LR
from timing import best_times, ms, peak_bytes, print_ratios

import linreg


def calls(A, b):
    return {
        "linreg": lambda: linreg.solve(A, b),
        "lstsq": lambda: np.linalg.lstsq(A, b),
        "gelsy": lambda: scipy.linalg.lstsq(A, b, lapack_driver="gelsy"),
        "polars-ds": lambda: LR().fit(A, b[:, None]),
    }


def main():
    ratios = {}
    for label, A, b in problems.tall():
        contenders = calls(A, b)
        best = best_times(contenders, rounds=2, repeats=2, pause=0.12)
        ours, lapack = best["linreg"], min(best["lstsq"], best["gelsy"])
        ratios[f"{label} ({ms(ours)})"] = {
            "`lstsq` ÷ `solve`": lapack / ours,
            "polars-ds ÷ `solve`": best["polars-ds"] / ours,
            "peak memory ÷ A": peak_bytes(contenders["linreg"]) / A.nbytes,
        }
    print_ratios(ratios)
