"""Exact coordinates in three dimensions for a regression in any number."""

from typing import NamedTuple

import numpy as np

from linreg._data.arrays import Array
from linreg._model.fit import Fit
from linreg._solvers.norms import length as length

#: A length this small beside another is rounding error: `fit` keeps 12 digits.
NEGLIGIBLE = 1e-12


class Embedding(NamedTuple):
    """Five vectors of a regression, with their true lengths and angles.

    Attributes
    ----------
    x1 : ndarray
        The focus predictor, along the first axis.
    x2 : ndarray
        In the plane of the first two axes: the other predictor, or the sum of
        ``b_k * x_k`` over several others, or zero if there is none.
    y, fitted, residual : ndarray
        The data, its shadow in that plane, and the rest, along the third axis.
    """

    x1: Array
    x2: Array
    y: Array
    fitted: Array
    residual: Array


def embed(fit: Fit, *, focus: int | str = 0) -> Embedding:
    """Find 3-vectors with the same lengths and angles as a regression's own.

    The vectors are centred exactly when the fit's sums of squares are, so the
    squared cosine between `y` and `fitted` is always ``fit.r2``.

    Parameters
    ----------
    fit : Fit
        A regression with any number of rows and predictors.
    focus : int or str
        The predictor to keep apart as `x1`, by name or by position (from 0, not
        counting the intercept).

    Returns
    -------
    Embedding
        The vectors `x1`, `x2`, `y`, `fitted` and `residual`.

    Examples
    --------
    >>> import linreg
    >>> model = linreg.fit([1, 2, 3, 4], [1, 3, 2, 4])
    >>> linreg.embed(model).y.round(3)
    array([1.789, 0.   , 1.342])
    """
    return coordinates(fit, predictor_index(fit, focus), centre=fit.centred)


def coordinates(fit: Fit, focus: int, *, centre: bool) -> Embedding:
    """Run Gram–Schmidt on x1, x2 and y, whose last step the fit has already made."""
    prepare = _centred if centre else np.array
    x1, fitted = prepare(fit.X[:, focus]), prepare(fit.y)
    size, height = length(fitted), length(fit.residuals)
    fitted -= fit.residuals
    slope, count = fit.coef[fit.intercept + focus], fit.X.shape[1]
    if count == 2:
        x2 = prepare(fit.X[:, 1 - focus])
    else:
        x2 = fitted - slope * x1 if count > 2 else np.zeros(len(x1))
    r11, whole = length(x1), length(x2)
    rounding = NEGLIGIBLE * (whole if count == 2 else size)
    q1 = np.divide(x1, r11 or 1, out=x1)
    r12 = q1 @ x2
    x2 -= r12 * q1
    if abs(r12) > 0.9 * whole:
        # Cancellation has left a trace of x1, which a second pass removes (Kahan's
        # "twice is enough"). The 0.9 is empirical.
        x2 -= (q1 @ x2) * q1
    r22 = length(x2)
    if r22 <= rounding and (count != 2 or fit.rank - centre < 2):
        r22 = 0.0
    q2 = np.divide(x2, r22 or np.inf, out=x2)
    projection = np.array([q1 @ fitted, q2 @ fitted, 0.0])
    projection[abs(projection) <= 1e-15 * size] = 0  # a few roundings of y
    residual = np.array([0, 0, height])
    first = np.array([r11, 0, 0])
    second = np.array([r12 if abs(r12) > rounding else 0.0, r22, 0])
    return Embedding(first, second, projection + residual, projection, residual)


def predictor_index(fit: Fit, focus: int | str) -> int:
    """Find a predictor's position from its name or its position."""
    names = list(fit.names[fit.intercept :])
    if isinstance(focus, str) and focus in names:
        return names.index(focus)
    if isinstance(focus, int | np.integer) and -len(names) <= focus < len(names):
        return int(focus) % len(names)
    raise ValueError(
        f"focus must be a position from 0 to {len(names) - 1} or one of "
        f"{', '.join(map(repr, names))}, not {focus!r}."
    )


def unit(vector: Array) -> Array:
    """Scale a vector to length 1, unless it is zero."""
    return vector / (length(vector) or 1.0)


def _centred(column: Array) -> Array:
    # Taking off one entry first is exact for close values, such as timestamps.
    shifted: Array = column - column[0]
    shifted -= shifted.mean()
    return shifted
