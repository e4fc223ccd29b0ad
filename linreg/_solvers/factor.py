"""Find a triangle R with R'R = A'A, and from it the rank and the conditioning."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._solvers.design import BATCH, Design
from linreg._solvers.extended import EPS, TINY

#: A bound on the relative error that forming A'A, or reflecting A, leaves in R.
#: Columns that come this close to depending on each other are taken to.
FACTOR_ERROR = 1e-13
#: The same for a typed or computed number, relative to its size before shifting.
INPUT_ERROR = 16 * EPS
#: Cholesky squares the condition number, so past this it gives way to QR.
CHOLESKY_LIMIT = 3e4
#: Up to this many columns, dot products are quicker than a matrix product.
FEW = 4


@dataclass(frozen=True)
class Factor:
    """What R tells about the columns A."""

    R: Array
    #: The length of each column.
    lengths: Array
    #: How far rounding may have moved each column.
    noise: Array
    #: The independent columns that are used.
    kept: NDArray[np.intp]
    #: Each row mixes the kept columns into one vector of an orthonormal basis.
    inverse: Array
    #: The size of (A'A)⁻¹ once columns have length 1, square-rooted.
    condition: float
    #: By how much one step of refinement shrinks the error, at worst.
    rate: float
    #: A coefficient's standard error if σ = 1, which bounds what errors in b do to it.
    spread: Array
    #: What relative errors in A'e do to a coefficient, if |e| = 1.
    reach: Array

    @classmethod
    def of(cls, A: Design, R: Array, *, squared: bool) -> "Factor":
        """Study R, which came from A'A if `squared`."""
        lengths = np.sqrt(np.vecdot(R.T, R.T))
        noise = FACTOR_ERROR * lengths + TINY
        blur = _blur(A, lengths)
        kept = np.arange(A.width)
        square = len(R) == A.width and (abs(R.diagonal()) > noise).all()
        inverse: Array = cast(Array, np.linalg.inv(R)).T if square else R
        if square and np.linalg.norm(inverse * (noise + blur)) < 1:
            noise += blur
        else:
            if A.ones:
                noise[1:] += blur[1:] * ~A.unrounded().repeat(A.degree)
            # Earlier columns are preferred, unless they prove nearly dependent.
            for leniency in 1e-4, 1:
                kept = _independent(R / noise, A.ones, leniency)
                inverse = np.zeros((len(kept), A.width))
                inverse[:, kept] = np.linalg.inv(np.linalg.qr(R[:, kept], mode="r")).T
                if np.linalg.norm(inverse * noise) < 2:
                    break
        scaled = (inverse * lengths)[:, kept]
        condition = float(np.linalg.norm(scaled.T @ scaled)) ** 0.5
        rate = FACTOR_ERROR * condition ** (1 + squared)
        unshifted = A.unshift(inverse)
        spread, reach = column_norms(np.array([unshifted, scaled.T @ unshifted]))
        return cls(R, lengths, noise, kept, inverse, condition, rate, spread, reach)


def column_norms(matrix: Array) -> Array:
    """Return the length of each column, even where its square would overflow."""
    largest = abs(matrix).max(axis=-2, initial=2.0**-1022)
    scaled = (matrix / largest[..., None, :]).mT
    norms: Array = largest * np.sqrt(np.vecdot(scaled, scaled))
    return norms


def cholesky(A: Design, B: Design) -> tuple[Factor, Array, Array] | None:
    """Return the factor, B'A and the squared lengths of B, from one pass.

    Returns None if that cannot be trusted, as when a value is not finite.
    """
    if A.width > A.height:
        return None
    gram, moments = np.zeros((A.width, A.width)), np.zeros((B.width, A.width))
    squares = np.zeros(B.width)
    for rows in A.spans():
        a, b = A.block(rows), B.block(rows)
        _add_gram(gram, a)
        # Long sums will do for b'A wherever they do for A'A: see `gram_error`.
        moments += np.vecdot(b[:, None], a) if A.width <= FEW else products(b, a)
        squares += np.vecdot(b, b)
        del a  # before the next is made
    sizes = np.concatenate([gram.diagonal(), squares])
    if not 1e-60 < sizes.min() <= sizes.max() < 1e60:
        return None
    try:
        R = cast(Array, np.linalg.cholesky(gram, upper=True))
    except np.linalg.LinAlgError:
        return None
    if (R.diagonal() ** 2 * CHOLESKY_LIMIT**2 < gram.diagonal()).any():
        return None
    factor = Factor.of(A, R, squared=True)
    trusted = factor.condition < CHOLESKY_LIMIT and len(factor.kept) == A.width
    return (factor, moments, squares) if trusted else None


def householder(A: Design) -> Factor:
    """Factor blocks by QR and merge them in pairs, so errors barely grow with size."""

    def triangle(spans: list[slice]) -> Array:
        half = len(spans) // 2
        if half:
            matrix = np.vstack([triangle(spans[:half]), triangle(spans[half:])])
        else:
            matrix = A.block(spans[0]).T
        return cast(Array, np.linalg.qr(matrix, mode="r"))

    spans = list(A.spans(2**13, least=max(1024, 16 * A.width)))
    return Factor.of(A, triangle(spans), squared=False)


def products(b: Array, a: Array) -> Array:
    """Return ba', in short sums: rounding piles up in a long sum of equal terms."""
    width, height = a.shape
    whole = height - height % BATCH
    rest = b[:, whole:] @ a[:, whole:].T
    if not whole:
        return rest
    lefts = b[:, :whole].reshape(len(b), -1, BATCH).swapaxes(0, 1)
    rights = a.T[:whole].reshape(-1, BATCH, width)
    if len(b) == 1 and width <= FEW:  # BLAS is quicker a column at a time
        sums = np.vecdot(lefts, rights.mT)[:, None]
    else:
        sums = lefts @ rights
    total: Array = sums.sum(axis=0) + rest
    return total


def gram_error(width: int) -> float:
    """Bound the relative error in an entry of A'A: most, in long dot products."""
    return 2e-13 if width <= FEW else 3e-14


def _add_gram(gram: Array, a: Array) -> None:
    """Add aa' to the upper triangle. One call to BLAS is slow when a is narrow."""
    width, height = a.shape
    if height % BATCH or width > 40:
        gram += a @ a.T
    elif width <= FEW:
        for j in range(width):
            gram[j, j:] += np.vecdot(a[j], a[j:])
    else:
        batches = a.T.reshape(-1, BATCH // 2, width)
        gram += (batches.mT @ batches).sum(axis=0)


def _blur(A: Design, lengths: Array) -> Array:
    """Bound the rounding that each column owes to the offset that it came with."""
    blur = np.zeros(A.width)
    if A.shift is not None:
        powers = lengths[1:].reshape(-1, A.degree) + TINY
        offsets = abs(A.shift) * A.height**0.5
        blur[1:] = (INPUT_ERROR * offsets * (powers / powers[:, :1])).ravel()
    return blur


def _independent(R: Array, ones: bool, leniency: float) -> NDArray[np.intp]:
    """Choose a largest set of independent columns, given in units of their noise."""
    # Without its first row and column, R is the factor of the centred columns.
    _, stretches, Vt = np.linalg.svd(R[ones:, ones:], full_matrices=False)
    Vt = Vt[stretches > 1]
    basis, remaining = np.zeros((len(Vt), len(Vt))), np.vecdot(Vt.T, Vt.T)
    kept = [0] * ones
    for vector in basis:
        # The first column that is distinct enough from those already taken.
        column = int(np.argmax(remaining >= leniency * remaining.max()))
        new = Vt[:, column] - basis @ Vt[:, column] @ basis
        new -= basis @ new @ basis
        vector += new / np.linalg.norm(new)
        remaining -= (vector @ Vt) ** 2
        kept.append(column + ones)
    return np.array(sorted(kept), np.intp)
