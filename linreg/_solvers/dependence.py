"""What follows when columns depend on each other."""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._solvers.design import Design
from linreg._solvers.factor import Factor, column_norms
from linreg._solvers.refine import Solution


class RankWarning(UserWarning):
    """Some columns depend on others, so their coefficients are not unique.

    The message names the columns. The fitted values are unique all the same.
    """


def undetermined(solution: Solution) -> NDArray[np.bool_]:
    """Say which coefficients can change with no change in the fit."""
    A, factor = solution.A, solution.factor
    if len(factor.kept) == A.width:
        return np.zeros(A.width, bool)
    free: NDArray[np.bool_] = (
        abs(A.unshift(_probes(factor))).max(axis=0) > factor.spread
    )
    return free


def unpredictable(factor: Factor, new: Design) -> NDArray[np.bool_]:
    """Say which new rows break a dependence that held in the fitted ones."""
    probes, broken = _probes(factor), np.empty(new.height, bool)
    for rows in new.spans():
        a = new.block(rows)
        allowed = 10 * (1 + column_norms(factor.inverse @ a))
        broken[rows] = abs(probes @ a).max(axis=0) > allowed
    return broken


def warn(solution: Solution, names: Sequence[str], consequence: str) -> None:
    """Name the dependent columns to the caller of `solve` or `fit`."""
    A, rank = solution.A, len(solution.factor.kept)
    which = [names[j] for j in np.flatnonzero(undetermined(solution)).tolist()]
    more = f" and {len(which) - 20} more" if len(which) > 20 else ""
    warnings.warn(
        f"{A.source.argument} has dependent columns (rank {rank} of {A.width}), so the "
        f"data cannot determine the coefficients of {', '.join(which[:20])}{more}; "
        + consequence,
        RankWarning,
        stacklevel=3,
    )


@np.errstate(all="ignore")
def shortest(solution: Solution) -> Array:
    """Return the shortest solution of an unshifted problem, unless it fits worse."""
    factor, basic = solution.factor, solution.coefficients()
    kept, (dropped, recipes, errors) = factor.kept, _recipes(factor)
    recipes[abs(recipes) < np.outer(errors, factor.spread[kept])] = 0
    exponents = solution.A.exponents()
    # Every solution has x[kept] + x[dropped] @ recipes = basic[kept].
    recipes = np.ldexp(recipes, exponents[dropped, None] - exponents[kept])
    involved = recipes.any(axis=0)
    kept, recipes = kept[involved], recipes[:, involved]
    constraints = np.vstack([recipes, np.eye(len(kept))])
    # QR copes with rows of any size as long as the largest come first.
    order = np.argsort(-abs(constraints).max(axis=1, initial=0))
    Q, R = np.linalg.qr(constraints[order])
    x = basic.copy()
    try:
        x[:, np.r_[dropped, kept][order]] = np.linalg.solve(R.T, x[:, kept].T).T @ Q.T
    except np.linalg.LinAlgError:
        return basic
    change = np.ldexp(x - basic, exponents - solution.B.exponents()[:, None])
    harm = column_norms(factor.R @ change.T)[:, None]
    return np.where(harm <= 1e-12 * solution.size, x, basic)


def _recipes(factor: Factor) -> tuple[NDArray[np.intp], Array, Array]:
    """Return the dropped columns, how the kept ones mix to each, and to what error."""
    kept = factor.kept
    dropped = np.delete(np.arange(len(factor.lengths)), kept)
    Q, R = np.linalg.qr(factor.R[:, kept])
    recipes = np.linalg.solve(R, Q.T @ factor.R[:, dropped]).T
    errors = np.hypot(
        factor.noise[dropped], column_norms((recipes * factor.noise[kept]).T)
    )
    return dropped, recipes, errors


def _probes(factor: Factor) -> Array:
    """Return three mixtures of the columns that vanish, to within an error of 1.

    They stand in for a basis of all such mixtures, which can be far larger than A.
    """
    dropped, recipes, errors = _recipes(factor)
    weights = np.cos(np.outer([1, 2**0.5, 3**0.5], np.arange(len(dropped)) ** 2))
    weights /= errors * len(dropped) ** 0.5
    probes = np.zeros((3, len(factor.lengths)))
    probes[:, dropped], probes[:, factor.kept] = weights, -weights @ recipes
    return probes
