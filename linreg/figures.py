r"""Figure builders: from the caller's numbers to a finished matplotlib Axes.

Every point drawn is computed from the data. The builders never call ``show()`` and
never change matplotlib's settings. Type and lines scale with ``font.size``.

In `labels`, maths goes between dollar signs, as in ``r"$\beta_1$"``; other dollar
signs stay as typed, and an empty string removes a label.
"""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from matplotlib.axes import Axes

from linreg import diagrams
from linreg._matplotlib.render import draw_new, draw_on
from linreg._scene.scene import Scene
from linreg.diagrams._labels import Labels
from linreg.live import Live, as_live

__all__ = ["column_view", "draw", "oyd_triangle", "projection", "row_view", "scatter"]


def scatter(
    x: Any,
    y: Any = None,
    *,
    weights: Any = None,
    intercept: bool = True,
    band: float | None = None,
    ax: Axes | None = None,
    labels: Labels = None,
) -> Axes:
    """Draw points, their least squares line and their residuals.

    The Axes is in the data's own coordinates. Residuals are drawn for up to 400
    points. Past 1,000 points a sample is shown, with the extremes, and the title says
    so; the line is always fitted to them all.

    Dates are ticked in their own time zone, durations are drawn in a unit that suits
    them, and the title then gives the slope in words. A polynomial and a band are
    drawn over the range of x only.

    Parameters
    ----------
    x, y : array_like
        One predictor and the response. Their names, if any, label the axes. Or `x`
        alone is a model with one predictor: a `linreg.Fit` of any degree, or the
        results of statsmodels' OLS or WLS.
    weights : array_like, optional
        As for `linreg.fit`. A dot's area shows its weight, and rows of weight zero
        are left out.
    intercept : bool
        Whether the line may leave the origin.
    band : float, optional
        A level, such as 0.95, at which to shade the confidence interval of the mean
        at each x. It is refused for a model with a robust covariance.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new figure.
    labels : dict, optional
        Text for any of "x", "y", "fitted", "residual", "title" and "note".

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from linreg import figures
    >>> ax = figures.scatter([1, 2, 3, 4], [1, 3, 2, 4], labels={"x": "dose"})
    >>> ax.get_xlabel()
    'dose'
    """
    scene = diagrams.scatter(
        x, y, weights=weights, intercept=intercept, band=band, labels=labels
    )
    return draw(scene, ax=ax)


def row_view(A: Any, b: Any, *, ax: Axes | None = None, labels: Labels = None) -> Axes:
    r"""Draw each equation of ``Ax = b`` as a line, and the least squares point.

    The Axes is in the coordinates of the two unknowns. Up to five lines are named,
    and their crossings marked.

    Parameters
    ----------
    A : array_like
        Two columns, and up to 1,000 rows.
    b : array_like
        The right-hand sides.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new figure.
    labels : dict, optional
        Text for any of "x1", "x2", "solution", "title", and "row1" to "row5".

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from linreg import figures
    >>> A = [[1, 2], [2, 1], [2, -3]]
    >>> figures.row_view(A, [0, 2, -4], labels={"x1": r"$\beta_1$"}).get_title()
    'No common point'
    """
    return draw(diagrams.row_view(A, b, labels=labels), ax=ax)


def column_view(
    A: Any,
    b: Any,
    *,
    ax: Axes | None = None,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Axes:
    """Draw the columns of `A`, their span, and `b` in it or off it.

    A column too long or too short to see beside `b` is rescaled, and its label gives
    the factor.

    Parameters
    ----------
    A : array_like
        Up to three rows and five columns.
    b : array_like
        The right-hand sides.
    ax : matplotlib.axes.Axes, optional
        Where to draw: an ordinary 2-D Axes. By default, on a new figure.
    labels : dict, optional
        Text for any of "O", "a1", "a2" and so on, "b", "plane" and "title".
    elev, azim : float, optional
        The camera, in degrees: its height above the columns' plane, and its bearing,
        where -90 has the shadow of `b` pointing to the right. By default they are
        chosen so that no vector hides another.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from linreg import figures
    >>> figures.column_view([[1, 2], [2, 1], [2, -3]], [0, 2, -4]).get_title()
    '$b$ is off the plane: no solution'
    """
    return draw(diagrams.column_view(A, b, labels=labels, elev=elev, azim=azim), ax=ax)


def projection(
    A: Any,
    b: Any,
    *,
    rival: Any = None,
    ax: Axes | None = None,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Axes:
    """Draw `b`, its projection on the columns of `A`, and the right angle there.

    Parameters
    ----------
    A : array_like
        One or two columns of any length, or up to five columns of up to three rows.
    b : array_like
        The right-hand sides.
    rival : array_like, optional
        Another choice of x, whose point ``Ax`` is drawn with its distance from `b`.
    ax : matplotlib.axes.Axes, optional
        Where to draw: an ordinary 2-D Axes. By default, on a new figure.
    labels : dict, optional
        Text for any of "O", "a1", "a2" and so on, "b", "fitted", "residual",
        "rival", "plane" and "title".
    elev, azim : float, optional
        The camera, as for `column_view`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from linreg import figures
    >>> A = [[1, 2], [2, 1], [2, -3]]
    >>> ax = figures.projection(A, [0, 2, -4], labels={"b": "$y$"}, elev=30)
    >>> "$y$" in [text.get_text() for text in ax.texts]
    True
    """
    scene = diagrams.projection(A, b, rival=rival, labels=labels, elev=elev, azim=azim)
    return draw(scene, ax=ax)


def oyd_triangle(
    X: Any,
    y: Any,
    *,
    intercept: bool = True,
    focus: int | str = 0,
    ax: Axes | None = None,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Axes:
    """Draw any regression exactly, as a right triangle over its predictors' plane.

    O is the origin, Y the tip of y and D the tip of the fit. A and B are the tips of
    ``b1 * X1`` and ``b2 * X2``. With more than two predictors, X₂ is the joint
    contribution of all but the `focus`. The vectors are those of `linreg.embed`.

    A predictor too long or too short to see beside y is rescaled, and its label gives
    the factor. A and B are pointed to if they lie far outside the picture, and left
    out if X₁ and X₂ are parallel, since they could then be anywhere on that line.

    Parameters
    ----------
    X, y : array_like
        Predictors and response, as for `linreg.fit`. Their names, if any, are shown.
    intercept : bool
        Whether the model has an intercept, and so the vectors are centred.
    focus : int or str
        The predictor to draw as X₁, by name or by position from 0.
    ax : matplotlib.axes.Axes, optional
        Where to draw: an ordinary 2-D Axes. By default, on a new figure.
    labels : dict, optional
        Text for any of "O", "Y", "D", "A", "B", "x1", "x2", "y", "fitted",
        "residual", "theta" and "title".
    elev, azim : float, optional
        The camera, as for `column_view`. At ``elev=0, azim=-90`` the triangle has its
        true shape.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from linreg import figures
    >>> X = {"hours": [1, 2, 3, 4, 5], "sleep": [7, 5, 8, 6, 9]}
    >>> ax = figures.oyd_triangle(X, [52, 50, 71, 60, 76], focus="sleep")
    >>> any("sleep" in text.get_text() for text in ax.texts)
    True
    """
    scene = diagrams.oyd_triangle(
        X, y, intercept=intercept, focus=focus, labels=labels, elev=elev, azim=azim
    )
    return draw(scene, ax=ax)


@overload
def draw(subject: Scene, *, ax: Axes | None = None) -> Axes: ...
@overload
def draw(
    subject: Live | Sequence[Scene], *, ax: Axes | Sequence[Axes] | None = None
) -> list[Axes]: ...
def draw(
    subject: Scene | Live | Sequence[Scene], *, ax: Axes | Sequence[Axes] | None = None
) -> Axes | list[Axes]:
    """Draw a scene, several side by side, or the starting frame of a live figure.

    Parameters
    ----------
    subject : linreg.Scene, list of linreg.Scene, or linreg.live.Live
        What to draw.
    ax : matplotlib.axes.Axes or list of them, optional
        Where to draw, one Axes a panel. By default, on a new figure in which each
        panel has the usual size of a figure.

    Returns
    -------
    matplotlib.axes.Axes or list of them
        One Axes for a scene; otherwise a list, one a panel.

    Examples
    --------
    >>> from linreg import diagrams, figures
    >>> A = [[1, 2], [2, 1], [2, -3]]
    >>> scenes = [diagrams.row_view(A, b) for b in ([2.5, 2, -2], [0, 2, -4])]
    >>> [ax.get_title() for ax in figures.draw(scenes)]
    ['One common point', 'No common point']
    """
    if ax is None:
        axes = draw_new(as_live(subject))
    else:
        axes = list(np.ravel(np.array(ax, dtype=object)))
        draw_on(axes, as_live(subject))
    return axes[0] if isinstance(subject, Scene) else axes
