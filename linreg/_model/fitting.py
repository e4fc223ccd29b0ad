"""Check the arguments of a regression, and fit it."""

from typing import Any

import numpy as np

from linreg._data.arrays import Array, as_vector, check_rows, read_matrix
from linreg._model.fit import Fit, fit_matrices
from linreg._solvers import dependence
from linreg._solvers.solve import check_method

MAX_DEGREE = 100


def fit(
    X: Any,
    y: Any,
    *,
    weights: Any = None,
    intercept: bool = True,
    degree: int = 1,
    method: str = "auto",
) -> Fit:
    """Regress y on the columns of X by least squares.

    Parameters
    ----------
    X : array_like, frame or mapping of columns
        The predictors, a row for each observation; 1-D input is one predictor. Their
        units and offsets do not matter. Dates and times count as seconds since 1970.
    y : array_like
        The response: one column.
    weights : array_like, optional
        A weight w for each row, in inverse proportion to its variance; the fit makes
        Σwe² least. A row of weight zero is left out, with its degree of freedom.
    intercept : bool
        Whether to put a column of ones first.
    degree : int
        Fit the powers 1 to `degree` (at most 100) of each predictor, with no products
        of different predictors. This is more accurate than passing the powers.
    method : {"auto", "normal", "qr", "svd"}
        How `coef` is found; see `solve`. All else comes from the default method.

    Returns
    -------
    Fit

    Raises
    ------
    ValueError, TypeError
        If the input is not finite real numbers in matching rows, or a weight is
        negative. The message names the argument, row and column.

    Warns
    -----
    RankWarning
        If columns depend on each other, to within rounding. A largest independent set
        is then fitted and the other columns get a coefficient of zero. The set has the
        intercept and prefers earlier columns, as R's ``lm`` does, unless later ones
        are far better conditioned. ``method="svd"`` gives the shortest `coef` instead.
        Coefficients that the data cannot determine have NaN standard errors.

    Examples
    --------
    >>> import linreg
    >>> line = linreg.fit({"hours": [1, 2, 3, 4]}, [2, 3, 5, 6])
    >>> line.names
    ('intercept', 'hours')
    >>> line.coef
    array([0.5, 1.4])
    >>> round(line.r2, 3)
    0.98
    """
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError(f"intercept must be True or False, not {intercept!r}")
    if isinstance(degree, bool) or not isinstance(degree, int | np.integer):
        raise TypeError(f"degree must be a whole number, not {degree!r}")
    if not 1 <= degree <= MAX_DEGREE:
        raise ValueError(f"degree must be from 1 to {MAX_DEGREE}, not {degree}")
    intercept, degree = bool(intercept), int(degree)
    check_method(method)
    predictors, response = read_matrix(X, "X"), read_matrix(y, "y")
    if response.values.shape[1] != 1:
        raise ValueError(
            f"y has shape {response.values.shape}, but must be one column. Several "
            "responses make a multivariate regression: use linreg.solve, or fit each"
        )
    check_rows(X, y, "X", "y")
    if weights is not None:
        weights = read_weights(weights, X, y)
    result = fit_matrices(predictors, response, weights, intercept, degree, method)
    result.coef  # noqa: B018 (any refusal comes now, not when it is first read)
    if result.rank < result._A.width:
        dependence.warn(result._solution, result.names, "their standard errors are NaN")
    return result


def read_weights(values: Any, *tables: Any) -> Array:
    """Return a copy of the weights for the rows of these tables, or raise."""
    weights = as_vector(values, "weights").copy()
    for table, name in zip(tables, "Xy", strict=False):
        check_rows(table, values, name, "weights")
    # The solver needs the ratio of any two that are not zero.
    bad = (weights != 0) & (weights <= max(0, 1e-300 * weights.max()))
    if bad.any() or not weights.any():
        row = bad.argmax()
        raise ValueError(
            "weights must not be negative, all zero, or over 300 orders of magnitude "
            f"apart, but row {row} (counting from 0) has {weights[row]:g}"
        )
    weights.flags.writeable = False
    return weights
