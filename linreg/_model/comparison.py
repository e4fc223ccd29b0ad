"""The F test of two nested models, which is a right-angled triangle."""

import math
from typing import Any, NamedTuple

import numpy as np

from linreg._model.distributions import f_tail
from linreg._model.fit import Fit, ratio
from linreg._model.models import as_fit
from linreg._solvers.extended import EPS
from linreg._solvers.norms import length


class Comparison(NamedTuple):
    """What a bigger model gains on a smaller one, as returned by `compare`.

    Attributes
    ----------
    f : float
        The F statistic; NaN if the big model's fit is perfect.
    p : float
        Its p-value.
    df : (int, int)
        The dimensions that the big model adds, and those left for its residual.
    partial_r2 : float
        The share of the small model's residual sum of squares that is explained.
    ss_extra : float
        The sum of squares that the big model explains besides.
    ss_residual : float
        The sum of squares that it leaves.
    lengths : (float, float, float)
        The sides of the triangle e₀ = (ŷ − ŷ₀) + e: first ŷ − ŷ₀, then e, then e₀.
    """

    f: float
    p: float
    df: tuple[int, int]
    partial_r2: float
    ss_extra: float
    ss_residual: float
    lengths: tuple[float, float, float]


def compare(small: Any, big: Any) -> Comparison:
    """Test whether a model's extra columns explain more than chance would.

    Parameters
    ----------
    small, big : Fit, or the results of statsmodels' OLS or WLS
        Two models of the same rows, response and weights. Each column of `small` must
        be a combination of those of `big`; their names do not matter. The mean alone
        is ``fit(np.ones(n), y, intercept=False)``; against it, groups give the one-way
        analysis of variance.

    Returns
    -------
    Comparison

    Raises
    ------
    ValueError, TypeError
        If the models are not nested in that way, or one has a robust covariance.

    Examples
    --------
    >>> import linreg
    >>> x, y = [1, 2, 3, 4, 5], [1, 2, 4, 9, 15]
    >>> test = linreg.compare(linreg.fit(x, y), linreg.fit(x, y, degree=2))
    >>> test.df, round(test.f, 1), round(test.p, 4)
    ((1, 2), 105.6, 0.0093)
    """
    small, big = as_fit(small, inference=True), as_fit(big, inference=True)
    weights = [1 if fit.weights is None else fit.weights for fit in (small, big)]
    if not np.array_equal(small.y, big.y) or np.any(weights[0] != weights[1]):
        raise ValueError(
            "the models must have the same rows, response and weights, in one order, "
            f"but differ (small has {len(small.y):,} rows and big {len(big.y):,}); "
            "drop the rows that either model lacks before fitting both"
        )
    inner, outer = small._squares, big._squares
    # A subspace lies in another if a pseudo-random vector of it does, almost surely.
    probe = inner.basis.expand(np.cos(np.arange(small.rank) ** 2))
    outside = length(probe - outer.basis.expand(outer.basis.project(probe)))
    # A large coefficient magnifies the least gap, so the right angle is checked too.
    extra = length(inner.e * (inner.unit / outer.unit) - outer.e) * outer.unit
    left, whole = outer.residual**0.5 * outer.unit, inner.residual**0.5 * inner.unit
    is_right = math.isclose(math.hypot(extra, left), whole, rel_tol=1e-7)
    if small.rank >= big.rank or outside > 1e-7 * length(probe) or not is_right:
        raise ValueError(
            f"the models are not nested: big (rank {big.rank}) must span every column "
            f"of small (rank {small.rank}) and more, and the smaller comes first"
        )
    is_rounding = extra <= 4 * EPS * whole  # a few roundings of e
    return _f_test(0.0 if is_rounding else extra, big.rank - small.rank, big)


def against_mean(big: Fit) -> Comparison:
    """Compare a model with the mean alone, from the sums of squares that it has."""
    if not big.centred or big.rank == 1:
        raise ValueError(
            "the models are not nested: to be compared with the mean, big needs a "
            "constant and a predictor"
        )
    return _f_test(big._squares.regression**0.5 * big._squares.unit, big.rank - 1, big)


def _f_test(extra: float, added: int, big: Fit) -> Comparison:
    left, df = big._squares.residual**0.5 * big._squares.unit, (added, big.df_residual)
    whole = math.hypot(extra, left)
    f, share = ratio(extra, left) ** 2 * df[1] / added, ratio(extra, whole) ** 2
    squares = extra * extra, left * left
    return Comparison(f, f_tail(f, *df), df, share, *squares, (extra, left, whole))
