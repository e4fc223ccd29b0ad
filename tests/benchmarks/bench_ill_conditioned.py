"""The price of keeping every digit at a condition number of 1e10."""

import numpy as np
import problems
from timing import best_times, ms, peak_bytes, print_ratios

import linreg


def calls(A, b):
    return {
        "solve": lambda: linreg.solve(A, b),
        "fit": lambda: linreg.fit(A, b).stderr,
        "lstsq": lambda: np.linalg.lstsq(A, b),
    }


def main():
    ratios = {}
    for label, A, b in problems.tall(problems.ill_conditioned):
        contenders = calls(A, b)
        best = best_times(contenders, rounds=2, repeats=1)
        ratios[f"{label} ({ms(best['solve'])})"] = {
            "`solve` ÷ numpy": best["solve"] / best["lstsq"],
            "`fit` ÷ numpy": best["fit"] / best["lstsq"],
            "`solve`'s peak ÷ A": peak_bytes(contenders["solve"]) / A.nbytes,
        }
    print_ratios(ratios)
