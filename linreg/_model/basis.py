"""An orthonormal basis of the column space, for standard errors and leverage."""

from functools import cached_property
from typing import Any

import numpy as np

from linreg._data.arrays import Array, Matrix
from linreg._solvers.design import MANY_ROWS, Design
from linreg._solvers.extended import Sliced
from linreg._solvers.factor import Factor
from linreg._solvers.norms import column_norms


class Basis:
    """The columns Q = AR⁻¹, made a block at a time.

    They are orthonormal only to about uκ², or uκ if R came from QR. Where that would
    show, they are formed in extra precision and factored once more, as in CholeskyQR2.
    """

    def __init__(self, A: Design, factor: Factor) -> None:
        self.A, self.factor = A, factor
        # Float64 will do while uκ² is 1e-14, or 1e-12 with many rows. Forming AR⁻¹
        # cancels by κ, and each slice makes up for 2**18 of that.
        plain = 100 if A.height >= MANY_ROWS else 10
        self.depth = (factor.condition > plain) + (factor.condition > 1e6)

    @cached_property
    def inverse(self) -> Array:
        """R⁻ᵀ, corrected if need be."""
        inverse = self.factor.inverse
        return self._correction @ inverse if self.depth else inverse

    @cached_property
    def pinv_norms(self) -> Array:
        """The root of the diagonal of (A'A)⁻¹, for the unshifted columns."""
        if not self.depth:
            return self.factor.pinv_norms
        norms = column_norms(self.A.unshift(self.inverse))
        if self.A.ones:  # The intercept is the fit at zero, where much may cancel.
            zero = Matrix("", None, np.zeros_like(self.A.source.values[:1]))
            norms[:1] = column_norms(self.block(self.A.at(zero), slice(1)))
        return norms

    @cached_property
    def leverage(self) -> tuple[Array, Array]:
        """The diagonal h of the hat matrix QQ', and 1 - h with no cancellation."""
        A = self.A
        if len(self.factor.kept) == A.height:
            return np.ones(A.height), np.zeros(A.height)
        # Above 0.999, subtracting from 1 would lose more than three digits.
        h, high_rows = np.empty(A.height), []
        for rows in A.row_slices(2**16, 1024):
            q = self.block(A, rows)
            np.einsum("ij,ij->j", q, q, out=h[rows])
            high_rows.append(q[:, h[rows] > 0.999])
        complement, high = 1 - h, np.flatnonzero(h > 0.999)
        if high.size:  # As H² = H, the rest of a row of H has squares h(1 - h).
            squares, q = np.zeros(high.size), np.hstack(high_rows).T
            for rows in A.row_slices(2**16, 1024):
                hat = q @ self.block(A, rows)
                hat[high[:, None] == np.arange(hat.shape[1]) + rows.start] = 0
                squares += np.vecdot(hat, hat)
            # Entries of H under 1e-10 are taken for rounding error (empirical).
            complement[high] = np.where(squares > 1e-20, squares / h[high], 0)
            h[high] = 1 - complement[high]
        return h, complement

    def block(self, A: Design, rows: slice) -> Array:
        """Return R⁻ᵀa for rows a, fitted or new. Its squared length is a'(A'A)⁻¹a."""
        if self.depth:
            return self._correction @ self._uncorrected(A, rows)
        return self.factor.inverse @ A.block(rows)

    def project(self, *vectors: Array | Design) -> Array:
        """Return Q'v, with a column for each vector or each column of a design."""
        total: Any = 0
        for rows in self.A.row_slices(2**16, 1024):
            v = np.vstack(
                [v.block(rows) if isinstance(v, Design) else v[rows] for v in vectors]
            )
            total += (self.block if self.depth else Design.block)(self.A, rows) @ v.T
        return np.asarray(total if self.depth else self.inverse @ total)

    def expand(self, coordinates: Array) -> Array:
        """Return Qc, the vector that has these coordinates."""
        c = coordinates.ravel() if self.depth else coordinates.ravel() @ self.inverse
        block = self.block if self.depth else Design.block
        return np.hstack([c @ block(self.A, r) for r in self.A.row_slices(2**16, 1024)])

    @cached_property
    def _correction(self) -> Array:
        A = self.A
        blocks = (self._uncorrected(A, rows) for rows in A.row_slices(2**15, 1024))
        return np.linalg.inv(np.linalg.cholesky(sum(q @ q.T for q in blocks)))

    def _uncorrected(self, A: Design, rows: slice) -> Array:
        sliced = Sliced(A.exact_block(rows), self.depth)
        return np.asarray(sliced.premultiply((self.factor.inverse, 0.0)).sum(axis=0))
