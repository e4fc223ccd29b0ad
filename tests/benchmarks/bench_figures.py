"""Each builder, saved as SVG, against a plain line plot saved the same way."""

import io
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from timing import best_times, ms, print_table, times

import linreg
from linreg import figures


def saved(ax):
    ax.figure.savefig(file := io.BytesIO(), format="svg")
    plt.close(ax.figure)
    return file.tell()


def line_plot(x, y):
    _, ax = plt.subplots()
    ax.plot(x, y)
    return ax


def regression(rng, rows, columns):
    X = rng.normal(size=(rows, columns)) + 2
    return X, X @ rng.normal(size=columns) + rng.normal(size=rows)


def coefficient(X, y):
    return figures.coefficient(linreg.fit(X, y))[0]


def comparison(X, y, kept=3):
    smaller = linreg.fit(X[:, :kept], y) if kept else None
    return figures.comparison(smaller, linreg.fit(X, y))


def small(rng):
    """Every call gets new numbers, so that no cached label flatters it."""

    def system():
        return rng.integers(1, 9, (3, 2)) * [1, -1], rng.integers(1, 9, 3)

    def cloud():
        X, y = regression(rng, 100, 1)
        return X[:, 0], y

    calls = {
        "line plot": lambda: saved(line_plot(*cloud())),
        "`scatter`": lambda: saved(figures.scatter(*cloud())),
        "`row_view`": lambda: saved(figures.row_view(*system())),
        "`column_view`": lambda: saved(figures.column_view(*system())),
        "`projection`": lambda: saved(figures.projection(*system())),
        "`oyd_triangle`": lambda: saved(figures.oyd_triangle(*regression(rng, 100, 3))),
        "`coefficient`": lambda: saved(coefficient(*regression(rng, 100, 3))),
        "`comparison`": lambda: saved(comparison(*regression(rng, 100, 6))),
    }
    runs = [best_times(calls, rounds=1, repeats=1) for _ in range(21)]
    median = {name: np.median([run[name] for run in runs]) for name in calls}
    rows = [[k, ms(t), times(t / median["line plot"])] for k, t in median.items()]
    print_table(["saved as SVG", "median time", "÷ line plot"], rows)


def large(rng):
    """Time each builder from the arrays, so its own fits count."""
    builders = {
        "`scatter`, 1 column": (1, figures.scatter),
        "`projection`, 2 columns": (2, figures.projection),
        "`oyd_triangle`, 6 columns": (6, figures.oyd_triangle),
        "`coefficient`, 6 columns": (6, coefficient),
        "`comparison`, 3 and 6 columns": (6, comparison),
        "`comparison`, the mean and 6 columns": (6, partial(comparison, kept=0)),
    }
    rows = []
    for name, (columns, builder) in builders.items():
        X, y = regression(rng, 10**6, columns)
        intercept = builder is not figures.projection
        calls = {
            "fit": lambda X=X, y=y, c=intercept: linreg.fit(X, y, intercept=c),
            "small": lambda X=X, y=y, b=builder: saved(b(X[:1000], y[:1000])),
            "large": lambda X=X, y=y, b=builder: saved(b(X, y)),
        }
        fit, few, many = best_times(calls, rounds=5).values()
        size = f"{calls['large']() / 1e3:.0f} kB"
        rows.append(
            [name, ms(few), ms(many), ms(fit), f"{(many - few) / fit:.1f}", size]
        )
    header = ["builder", "1,000 rows", "1,000,000 rows", "`fit` alone", "fits", "file"]
    print_table(header, rows)


def main():
    plt.switch_backend("agg")
    rng = np.random.default_rng(0)
    small(rng)
    large(rng)
