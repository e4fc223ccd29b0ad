"""The price of keeping every digit at a condition number of 1e10."""

import numpy as np
import problems
from timing import best_times, ms, peak_bytes, print_table

import linreg


def row(n, k):
    A, b = problems.ill_conditioned(n, k)
    calls = {
        "solve": lambda: linreg.solve(A, b),
        "fit": lambda: linreg.fit(A, b).stderr,
        "lstsq": lambda: np.linalg.lstsq(A, b),
    }
    best = best_times(calls, rounds=2, repeats=1)
    memory = [f"{peak_bytes(calls[name]) / A.nbytes:.2f}" for name in ("solve", "fit")]
    return [f"{n:,} × {k}", *map(ms, best.values()), *memory]


def main():
    header = ["A", "solve", "fit", "lstsq", "solve's peak / A", "fit's peak / A"]
    print_table(header, [row(n, k) for n, k in problems.SHAPES[::2]])
