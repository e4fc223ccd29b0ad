"""An orthonormal basis of the column space, for standard errors and leverage."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg._data.arrays import Array, Matrix
from linreg._solvers.design import Design
from linreg._solvers.extended import Sliced
from linreg._solvers.factor import Factor, column_norms
from linreg._solvers.refine import LARGE


@dataclass(frozen=True)
class Basis:
    """The columns Q = AR⁻¹, made a block at a time.

    With ill-conditioned A they are only roughly orthonormal. They are then formed
    exactly and factored once more, which they are well enough conditioned to bear.
    """

    A: Design
    factor: Factor

    @cached_property
    def spread(self) -> Array:
        """The root of the diagonal of (A'A)⁻¹, for the unshifted columns."""
        if not self.depth:
            return self.factor.spread
        inverse = self._correction @ self.factor.inverse
        spread = column_norms(self.A.unshift(inverse))
        if self.A.ones:  # The intercept is the fit at zero, where much may cancel.
            zero = Matrix("", None, np.zeros_like(self.A.source.values[:1]))
            spread[0] = column_norms(
                self._block(replace(self.A, source=zero), slice(1))
            )[0]
        return spread

    @cached_property
    def leverage(self) -> tuple[Array, Array]:
        """The diagonal h of the hat matrix QQ', and 1 - h with no cancellation."""
        A = self.A
        if len(self.factor.kept) == A.height:
            return np.ones(A.height), np.zeros(A.height)
        leverage, extreme = np.empty(A.height), []
        for rows in A.spans(2**16, 1024):
            q = self._block(A, rows)
            np.einsum("ij,ij->j", q, q, out=leverage[rows])
            extreme.append(q[:, leverage[rows] > 0.999])
        slack, high = 1 - leverage, np.flatnonzero(leverage > 0.999)
        if high.size:  # The rest of a row of the hat matrix has squares h(1 - h).
            squares, own = np.zeros(high.size), np.hstack(extreme).T
            for rows in A.spans(2**16, 1024):
                hat = own @ self._block(A, rows)
                hat[high[:, None] == np.arange(hat.shape[1]) + rows.start] = 0
                squares += np.vecdot(hat, hat)
            slack[high] = np.where(squares > 1e-20, squares / leverage[high], 0)
            leverage[high] = 1 - slack[high]
        return leverage, slack

    @property
    def depth(self) -> int:
        """How many exact slices Q needs."""
        plain = 100 if self.A.height >= LARGE else 10
        return (self.factor.condition > plain) + (self.factor.condition > 1e6)

    @cached_property
    def _correction(self) -> Array:
        blocks = (self._rough(self.A, rows) for rows in self.A.spans(2**15, 1024))
        return np.linalg.inv(np.linalg.cholesky(sum(q @ q.T for q in blocks)))

    def _rough(self, A: Design, rows: slice) -> Array:
        sliced = Sliced(A.exact_block(rows), self.depth)
        q: Array = sliced.mix((self.factor.inverse, 0.0)).sum(axis=0)
        return q

    def _block(self, A: Design, rows: slice) -> Array:
        if self.depth:
            return self._correction @ self._rough(A, rows)
        return self.factor.inverse @ A.block(rows)
