"""Exact coordinates in three dimensions for a regression in any number."""

import re
from typing import Any, NamedTuple

import numpy as np

from linreg._data.arrays import Array
from linreg._model.fit import Fit, ratio
from linreg._model.models import as_fit
from linreg._solvers.design import Design
from linreg._solvers.norms import column_norms, length, unit

#: A length this small beside another is rounding error: `fit` keeps 12 digits.
NEGLIGIBLE = 1e-12


class Embedding(NamedTuple):
    """Five vectors of a regression, with their true lengths and angles.

    Attributes
    ----------
    x1 : ndarray
        The focus predictor, along the first axis. For a term of several columns it is
        their joint contribution, the sum of ``b_k * x_k``.
    x2 : ndarray
        In the plane of the first two axes: the other predictor, or the sum of
        ``b_k * x_k`` over several others, or zero if there is none.
    y : ndarray
        The data.
    fitted : ndarray
        Its shadow in that plane.
    residual : ndarray
        The rest, along the third axis.
    """

    x1: Array
    x2: Array
    y: Array
    fitted: Array
    residual: Array


class Focus(NamedTuple):
    """The column, or the term of several columns, that a picture keeps apart."""

    name: str
    #: Positions in `Fit.X`: its own, and those of the others that are not constant.
    columns: list[int]
    others: list[int]
    #: The multiple of x1 in the fit, which for a term is 1.
    slope: float
    #: What the column is divided by to give x1, such as the seconds in a day.
    scale: float = 1.0


def embed(fit: Any, *, focus: int | str = 0) -> Embedding:
    """Find 3-vectors with the same lengths and angles as a regression's own.

    The vectors are centred exactly when the fit's sums of squares are, so the
    squared cosine between `y` and `fitted` is always ``fit.r2``. With weights,
    each row is first multiplied by √w.

    Parameters
    ----------
    fit : Fit, or the results of statsmodels' OLS or WLS
        A regression with any number of rows and predictors.
    focus : int or str
        The predictor to keep apart as `x1`, by name or by position (from 0, not
        counting the intercept or any other constant column). It may be the name of a
        categorical term, such as "species" for the columns "species: Gentoo" or
        "C(species)[T.Gentoo]".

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
    fit = as_fit(fit)
    return coordinates(fit, find_focus(fit, focus))


def find_focus(fit: Fit, focus: int | str) -> Focus:
    """Find a column by its name or position, or a term's columns by its name."""
    names, R = fit.names[fit.intercept :], fit._solution.factor.R
    if fit.intercept:  # Past its first row, R holds the centred columns.
        varies = column_norms(R[1:, 1:]) > fit._solution.factor.column_errors[1:]
    else:
        X = Design(fit._A.source, degree=fit._A.degree).block()
        varies = X.min(axis=1) < X.max(axis=1)
    choices = np.flatnonzero(varies).tolist() or list(range(len(names)))
    if isinstance(focus, int | np.integer) and -len(choices) <= focus < len(choices):
        columns = [choices[focus]]
    else:
        columns = [j for j in choices if names[j] == focus][:1]
        columns = columns or [j for j in choices if _is_level(names[j], str(focus))]
    if not columns:
        raise ValueError(
            f"focus must be a position from 0 to {len(choices) - 1} or one of "
            f"{', '.join(repr(names[j]) for j in choices)}, not {focus!r}."
        )
    others, first = [j for j in choices if j not in columns], columns[0]
    if len(columns) > 1:
        return Focus(str(focus), columns, others, 1.0)
    return Focus(names[first], columns, others, float(fit.coef[fit.intercept + first]))


def coordinates(fit: Fit, focus: Focus, *, centre: bool = True) -> Embedding:
    """Run Gram–Schmidt on x1, x2 and y, in the basis that the fit already has."""
    squares, alone = fit._squares, len(focus.others) == 1
    prepare = squares.centre if centre else np.array
    x1 = prepare(_vector(fit, focus.columns)) / focus.scale
    fitted = prepare(squares.coordinates[1])
    if centre or not fit.centred:
        fitted = unit(fitted) * squares.regression**0.5
    fitted = fitted * squares.unit
    # Several others add up to fitted - slope × x1, which may cancel to nothing but
    # rounding. Its part across x1 is that of the fit, which does not.
    x2 = prepare(_vector(fit, focus.others)) if alone else fitted
    q1 = unit(x1)
    across = x2 - (q1 @ x2) * q1
    across -= (q1 @ across) * q1  # Kahan's "twice is enough"
    is_plane = fit.rank - (centre and fit.centred) > x1.any()
    if len(focus.columns) > 1 or not alone:  # The rank does not settle it.
        is_plane &= length(across) > NEGLIGIBLE * length(x2)
    across = across if is_plane else 0 * across
    axes = np.array([q1, unit(across), 0 * q1])
    first, projection = np.array([length(x1), 0, 0]), axes @ fitted
    second = np.array([q1 @ x2, length(across), 0])
    if not alone:
        second = second - focus.slope * first if focus.others else np.zeros(3)
    second[0] = second[0] if abs(second[0]) > NEGLIGIBLE * length(x2) else 0
    residual = np.array([0, 0, squares.residual**0.5 * squares.unit])
    projection[abs(projection) <= 1e-15 * length(projection + residual)] = 0  # rounding
    return Embedding(first, second, projection + residual, projection, residual)


def slope_alone(vectors: Embedding) -> float:
    """Return the slope of y on x1 with no other predictor: OP over OX₁."""
    return ratio(float(vectors.y[0]), float(vectors.x1[0]))


def added_variable(fit: Fit, focus: Focus) -> tuple[Array, Array]:
    """Return the residuals of x1 and of y on all the other columns.

    Their cosine is the partial correlation, and the slope of one on the other is
    `focus.slope`. With weights they are multiplied by √w, and rows of weight zero are
    left out. If the others span x1, its residuals are zero.
    """
    squares, A, j = fit._squares, fit._A, fit.intercept + focus.columns[0]
    if len(focus.columns) == 1:
        # Row j of the pseudoinverse is perpendicular to every other column.
        row = A.unshift(squares.basis.inverse)[:, j] * ~fit._undetermined[j]
        x = np.ldexp(unit(row) / (length(row) or 1), A.exponents[j]) * squares.root_unit
    else:
        # Centring first keeps the mean out of a term whose columns add up to one.
        whole = squares.centre(_vector(fit, focus.columns))
        others = _directions(fit, focus.others)
        x = whole - others @ np.linalg.lstsq(others, whole, rcond=NEGLIGIBLE)[0]
        x = x if length(x) > NEGLIGIBLE * length(whole) else 0 * x
    x = squares.basis.expand(x / focus.scale)
    return x, squares.e * squares.unit + focus.slope * x


def is_determined(fit: Fit, focus: Focus) -> bool:
    """Tell whether the fit splits in only one way between the focus and the rest."""
    if len(focus.columns) == 1:
        return not fit._undetermined[fit.intercept + focus.columns[0]]
    spans = (_directions(fit, columns) for columns in (focus.columns, focus.others))
    # The tolerance is loose, lest rounding in an offset column pass for an overlap.
    ranks = (np.linalg.matrix_rank(span, 1e-7) for span in spans if span.size)
    return bool(sum(ranks) <= fit.rank - fit.centred)


def _directions(fit: Fit, columns: list[int]) -> Array:
    """Return the coordinates of some columns, centred and of length 1."""
    vectors = fit._squares.coordinates[0].T[fit.intercept :][columns]
    return np.reshape([unit(fit._squares.centre(v)) for v in vectors], (-1, fit.rank)).T


def _vector(fit: Fit, columns: list[int]) -> Array:
    """Return the coordinates of one column, or of the joint contribution of several."""
    A, places = fit._A, np.add(columns, fit.intercept)
    coef = np.zeros((1, A.width))
    if len(columns) > 1:
        coef[0, places] = fit._solution.x[0][0, places]
        return np.asarray(fit._squares.coordinates[0] @ coef[0] * fit._squares.unit)
    coef[0, places] = 1
    if A.shift is not None:  # The offset would only be centred away.
        coef[0, 1:] = A.unshift(coef, -A.shift)[0, 1:]
    vector = fit._squares.coordinates[0] @ coef[0] * fit._squares.root_unit
    return np.asarray(np.ldexp(vector, A.exponents[places]))


def term_of(name: str) -> str:
    """Give the plain name of the term that `select` or a formula made a column from."""
    return re.sub(r"^C\((\w+)(,[^:]*)?\)$", r"\1", _bare(name)).partition(": ")[0]


def _is_level(name: str, term: str) -> bool:
    return name.startswith(f"{term}: ") or term in (_bare(name), term_of(name))


def _bare(name: str) -> str:
    return re.sub(r"\[.*?\](?=:|$)", "", name)
