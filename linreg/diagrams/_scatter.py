"""The scatter plot, with its least squares line and residuals."""

from datetime import UTC
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._scene.numbers import combination, number
from linreg._scene.scene import Scene
from linreg._scene.typeset import literal, tex_of
from linreg.diagrams._labels import Labels, choose_labels
from linreg.diagrams._system import quiet_fit

#: More points than this only blot one another out, and make a heavy file.
MOST_POINTS = 1000

#: Beyond this many points, their residuals would merge into a band.
MOST_RESIDUALS = 400


def scatter(x: Any, y: Any, *, intercept: bool = True, labels: Labels = None) -> Scene:
    """Make the scene that `linreg.figures.scatter` draws."""
    model = quiet_fit(x, y, intercept=intercept)
    if model.X.shape[1] != 1:
        raise ValueError(
            f"A scatter plot has one axis for x, but x has {model.X.shape[1]} columns; "
            "call oyd_triangle(X, y), which draws any number of predictors."
        )
    xs, ys, count = model.X[:, 0], model.y, len(model.y)
    shown = sample_rows(xs, ys, model.residuals)
    points = np.column_stack([xs[shown], ys[shown]])
    feet = np.column_stack([xs[shown], ys[shown] - model.residuals[shown]])
    left, right = feet[feet[:, 0].argmin()], feet[feet[:, 0].argmax()]
    has_slope = model.rank == len(model.coef)

    defaults = {
        "x": literal(model.names[-1], 1000) if model.named else "$x$",
        "y": literal(model.response, 1000) if model.response else "$y$",
        "fitted": r"$\hat{y}$",
        "residual": "$e$",
        "title": "",
    }
    text = choose_labels(defaults, labels)
    title = "Every x is the same, so no slope is best"
    is_dated = np.asarray(x).dtype.kind == "M"
    if has_slope and is_dated:
        title = f"The line changes by ${number(86400 * model.coef[-1])}$ a day"
    elif has_slope:
        symbol, fitted = tex_of(text["x"]) or "x", tex_of(text["fitted"]) or r"\hat{y}"
        symbols = ["", symbol][not intercept :]
        digits = _digits(abs(model.coef[0]) * intercept, np.ptp(points[:, 1]))
        title = f"${fitted} = {combination(model.coef, symbols, digits)}$"
    if len(shown) < count:
        title += f"\n{len(shown):,} of the {count:,} points are shown"
    text = choose_labels(defaults | {"title": title}, labels)

    scene = Scene(title=text["title"], xlabel=text["x"], ylabel=text["y"])
    scene.xzone = UTC if is_dated else None
    crowding = np.log10(len(shown))
    if count <= MOST_RESIDUALS:
        width = np.interp(crowding, [1, 2.5], [0.75, 0.35])
        scene.segments(feet, points, "residual", width=width, gid="residuals")
        longest = abs(model.residuals).argmax()
        if abs(model.residuals[longest]) > 0.04 * np.ptp(ys):
            ends = [feet[longest], points[longest]]
            scene.label(ends, text["residual"], "residual", at=0.7)
    if left[0] < right[0]:
        scene.line(left, right - left, "fitted", label=text["fitted"], at=0.95)
        # The line's ends must be in view, though no point may be near them.
        scene.path([left, right], "fitted", width=0, gid="fitted-range")
    else:
        scene.dots(left, "fitted", label=text["fitted"], radius=4.5, marker="ring")
    scene.dots(
        points,
        radius=np.interp(crowding, [1, 2, 3], [3.0, 2.2, 1.5]),
        opacity=np.interp(crowding, [2.2, 3], [1, 0.55]),
    )
    return scene


def sample_rows(*columns: Array) -> NDArray[np.intp]:
    """Pick the rows to draw: all, or a fixed random sample with every extreme."""
    count = len(columns[0])
    if count <= MOST_POINTS:
        return np.arange(count)
    extremes = np.unique([[c.argmin(), c.argmax()] for c in columns])
    sample = np.random.default_rng(0).choice(count, MOST_POINTS, replace=False)
    others = sample[~np.isin(sample, extremes)]
    return np.concatenate([extremes, others])[:MOST_POINTS]


def _digits(intercept: float, spread: float) -> int:
    """Count the digits that keep an equation true where its two terms nearly cancel."""
    if not intercept > spread > 0:
        return 3
    return min(3 + int(np.log10(intercept / spread)), 14)
