"""Each builder, saved as SVG, against a plain line plot saved the same way."""

import io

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
    }
    runs = [best_times(calls, rounds=1, repeats=1) for _ in range(21)]
    median = {name: np.median([run[name] for run in runs]) for name in calls}
    rows = [[k, ms(t), times(t / median["line plot"])] for k, t in median.items()]
    print_table(["saved as SVG", "median time", "÷ line plot"], rows)


def large(rng):
    rows = []
    for builder, columns in (
        (figures.scatter, 1),
        (figures.projection, 2),
        (figures.oyd_triangle, 6),
    ):
        X, y = regression(rng, 10**6, columns)
        intercept = builder is not figures.projection
        calls = {
            "fit": lambda X=X, y=y, c=intercept: linreg.fit(X, y, intercept=c),
            "small": lambda X=X, y=y, b=builder: saved(b(X[:100], y[:100])),
            "large": lambda X=X, y=y, b=builder: saved(b(X, y)),
        }
        fit, few, many = best_times(calls, rounds=5).values()
        size = f"{calls['large']() / 1e3:.0f} kB"
        name = f"`{builder.__name__}`, {columns} column{'s' * (columns > 1)}"
        rows.append(
            [name, ms(few), ms(many), ms(fit), f"{(many - few - fit) / fit:.1f}", size]
        )
    header = [
        "builder",
        "100 rows",
        "1,000,000 rows",
        "`fit` alone",
        "further fits",
        "file",
    ]
    print_table(header, rows)


def main():
    plt.switch_backend("agg")
    rng = np.random.default_rng(0)
    small(rng)
    large(rng)
