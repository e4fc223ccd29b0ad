"""Read a diagram's data, where dependent columns are a thing to draw, not a fault."""

import warnings
from typing import Any

from linreg._data.arrays import Array, as_matrix, as_vector, check_rows
from linreg._model.fit import Fit, fit
from linreg._solvers.dependence import RankWarning


def read_system(A: Any, b: Any) -> tuple[Array, Array]:
    """Check a system ``Ax = b``, and give its two arrays."""
    matrix, _ = as_matrix(A, "A")
    target, _ = as_vector(b, "b")
    check_rows(A, b, "A", "b")
    return matrix, target


def quiet_fit(X: Any, y: Any, *, intercept: bool) -> Fit:
    """Fit without a warning about dependent columns."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RankWarning)
        return fit(X, y, intercept=intercept)
