"""Least squares solutions of Ax = b."""

from typing import Any

import numpy as np

from linreg.inputs import Array, as_matrix, check_rows
from linreg.solvers.textbook import solve_normal, solve_qr, solve_svd

METHODS = {"auto": solve_svd, "normal": solve_normal, "qr": solve_qr, "svd": solve_svd}


class RankWarning(UserWarning):
    """Some columns depend on others, so their coefficients are not unique."""


def solve(A: Any, b: Any, *, method: str = "auto") -> Array:
    """Return the x that brings Ax closest to b."""
    if method not in METHODS:
        raise ValueError(f"method must be one of {list(METHODS)}, not {method!r}")
    matrix, targets = as_matrix(A, "A")[0], as_matrix(b, "b")[0]
    check_rows(A, b, "A", "b")
    x = METHODS[method](matrix, targets)
    return x[:, 0] if np.ndim(b) == 1 else x
