"""The weight of a saved HTML figure and the time to save it, beside plotly's."""

import gzip
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import plotly
import plotly.graph_objects as go
from timing import best_times, ms, print_table

import linreg
from linreg import diagrams, figures

A, B = [[3, 0], [1, 2], [0, 2]], [1, 4, 0]


def scenes():
    X = np.random.default_rng(0).normal(size=(1000, 3))
    y = X.sum(axis=1) + np.random.default_rng(1).normal(size=1000)
    model = linreg.fit(X, y)
    return {
        "scatter, 1,000 points": diagrams.scatter(X[:, 0], y, band=0.95),
        "row_view": diagrams.row_view(A, B),
        "column_view": diagrams.column_view(A, B),
        "projection": diagrams.projection(A, B),
        "oyd_triangle": diagrams.oyd_triangle(model),
        "coefficient, 1,000 points": diagrams.coefficient(model),
        "comparison": diagrams.comparison(linreg.fit(X[:, :2], y), model),
    }


def plotly_projection():
    """The columns, b and its projection as four bare lines in three dimensions."""
    tips = [*np.transpose(A), B, A @ linreg.solve(A, B)]
    lines = [go.Scatter3d(x=[0, x], y=[0, y], z=[0, z]) for x, y, z in tips]
    return go.Figure(lines)


def measure(save, path):
    seconds = best_times({"save": partial(save, path)})["save"]
    data = path.read_bytes()
    sizes = len(data), len(gzip.compress(data))
    return [*(f"{size / 1000:,.0f}" for size in sizes), ms(seconds)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "figure.html"), []
        for name, scene in scenes().items():
            plain = measure(partial(figures.save, scene), path)
            staged = measure(partial(figures.save, scene, steps=True), path)
            rows.append([name, *plain, staged[0]])
        theirs = measure(plotly_projection().write_html, path)
        rows.append([f"plotly {plotly.__version__}, four lines in 3-D", *theirs, ""])
    print_table(["figure", "kB", "kB gzipped", "time", "kB with steps"], rows)
