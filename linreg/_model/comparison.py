"""The F test of two nested models, which is a right-angled triangle."""

from typing import Any, NamedTuple

import numpy as np

from linreg._model.distributions import f_tail
from linreg._model.fit import ratio
from linreg._model.models import as_fit
from linreg._solvers.extended import EPS
from linreg._solvers.norms import length


class Comparison(NamedTuple):
    """What a bigger model gains on a smaller one, as returned by `compare`.

    Attributes
    ----------
    f, p : float
        The F statistic and its p-value; NaN if the big model's fit is perfect.
    df : (int, int)
        The dimensions that the big model adds, and those left for its residual.
    partial_r2 : float
        The share of the small model's residual sum of squares that is explained.
    ss_extra, ss_residual : float
        The sum of squares that the big model explains besides, and what it leaves.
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
            "the models must have the same rows, response and weights, but differ "
            f"(small has {len(small.y):,} rows and big {len(big.y):,}); drop the rows "
            "that either model lacks before fitting both"
        )
    # A subspace lies in another if a pseudo-random vector of it does, almost surely.
    inner, outer = small._squares, big._squares
    probe = inner.basis.expand(np.cos(np.arange(small.rank) ** 2))
    outside = probe - outer.basis.expand(outer.basis.project(probe))
    if small.rank >= big.rank or length(outside) > 1e-7 * length(probe):
        raise ValueError(
            f"the models are not nested: big (rank {big.rank}) must span every column "
            f"of small (rank {small.rank}) and more, and the smaller comes first"
        )
    before, after = inner.e * inner.unit, outer.e * outer.unit
    extra, left, whole = length(before - after), length(after), length(before)
    extra *= extra > 4 * EPS * whole  # a few roundings of e
    df = big.rank - small.rank, big.df_residual
    f, share = ratio(extra, left) ** 2 * df[1] / df[0], ratio(extra, whole) ** 2
    squares = extra * extra, left * left
    return Comparison(f, f_tail(f, *df), df, share, *squares, (extra, left, whole))
