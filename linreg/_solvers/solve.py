"""Least squares solutions of Ax = b."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg._data.arrays import Array, check_rows, read_matrix
from linreg._solvers import dependence
from linreg._solvers.dependence import RankWarning
from linreg._solvers.factor import column_norms
from linreg._solvers.refine import Solution, least_squares
from linreg._solvers.textbook import solve_normal, solve_qr, solve_svd

__all__ = ["RankWarning", "by_textbook", "check_method", "solve"]

TEXTBOOK: dict[str, Callable[[Array, Array], Array]] = {
    "normal": solve_normal,
    "qr": solve_qr,
    "svd": solve_svd,
}


def solve(A: Any, b: Any, *, method: str = "auto") -> Array:
    """Return the x that brings Ax closest to b.

    Parameters
    ----------
    A : array_like
        A matrix of n rows and p columns; 1-D input is one column. An array of floats
        is read in blocks and not copied, so it may be memory-mapped.
    b : array_like
        n values, or n rows with a column for each right-hand side.
    method : {"auto", "normal", "qr", "svd"}
        "auto" factors A by Cholesky or QR, as its condition number allows, and
        refines x in as much precision as it takes. Up to a condition number of 1e11,
        each entry has 12 correct digits or more (at least 10 from 10,000 rows).

        The others are the plain textbook methods. They are checked against "auto",
        and refuse to return fewer than about four correct digits. Only "svd" takes
        dependent columns.

    Returns
    -------
    numpy.ndarray
        p values, or p rows with a column for each column of b.

    Raises
    ------
    ValueError, TypeError
        If the input is not finite real numbers in matching rows, or a textbook method
        cannot answer.

    Warns
    -----
    RankWarning
        If columns depend on each other, to within rounding, as they must if p > n.
        Of the many solutions, x is then the shortest. Should the columns' units differ
        so much that the shortest would fit worse, spare columns get zero instead.

    Examples
    --------
    >>> import linreg
    >>> linreg.solve([[1, 2], [2, 1], [2, -3]], [2.5, 2, -2])
    array([0.5, 1. ])
    """
    check_method(method)
    matrix, targets = read_matrix(A, "A"), read_matrix(b, "b")
    check_rows(A, b, "A", "b")
    solution = least_squares(matrix, targets)
    dependent = len(solution.factor.kept) < solution.A.width
    x = (dependence.shortest(solution) if dependent else solution.coefficients()).T
    if method != "auto":
        x = by_textbook(method, matrix.values, targets.values, x, solution)
    if dependent:
        names = matrix.names or [f"column {j}" for j in range(len(x))]
        dependence.warn(solution, names, "x is one of many solutions")
    one_column = x.shape[1] == 1 and np.ndim(b) < 2
    return x[:, 0] if one_column else x


def check_method(method: str) -> None:
    """Raise unless `method` is the name of one."""
    if method not in ("auto", *TEXTBOOK):
        choices = ", ".join(map(repr, ("auto", *TEXTBOOK)))
        raise ValueError(f"method must be one of {choices}, not {method!r}")


@np.errstate(all="ignore")
def by_textbook(method: str, A: Array, b: Array, x: Array, solution: Solution) -> Array:
    """Solve by a textbook method, or refuse if it comes out far from the true x."""
    argument, rank = solution.A.source.argument, len(solution.factor.kept)
    if rank < len(x) and method != "svd":
        raise ValueError(
            f"method={method!r} needs independent columns, but {argument} has rank "
            f"{rank} of {len(x)}; use 'auto' or 'svd'"
        )
    A, b = np.asarray(A, np.float64), np.asarray(b, np.float64)
    try:
        answer = TEXTBOOK[method](A, b)
    except np.linalg.LinAlgError:
        answer = np.full_like(x, np.nan)
    # An entry that adds next to nothing to Ax need not have digits of its own.
    negligible = 1e-9 * column_norms(b) / column_norms(A)[:, None]
    if not (abs(answer - x) <= 1e-4 * abs(x) + negligible).all():
        raise ValueError(
            f"method={method!r} cannot solve this accurately: the columns of "
            f"{argument} are too nearly dependent, or their sizes too extreme; "
            "use 'auto'"
        )
    return answer
