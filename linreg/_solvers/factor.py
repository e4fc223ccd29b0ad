"""Find a triangle R with R'R = A'A, and from it the rank and the conditioning."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._solvers.design import FEW_COLUMNS, Design
from linreg._solvers.extended import EPS, TINY, WIDE, inner_products
from linreg._solvers.norms import column_norms

Indices = NDArray[np.intp]

#: The backward error of a factorisation, relative to each column's length. It is a
#: modest multiple of u (Higham, chapters 10 and 19); this multiple is empirical.
#: Columns that come this close to depending on each other are taken to.
FACTOR_ERROR = 1e-13
#: The relative error of a caller's number: a few operations' rounding (empirical).
INPUT_ERROR = 16 * EPS
#: Cholesky squares the condition number κ, so past this it gives way to QR. Up to here
#: FACTOR_ERROR κ² < 1e-4, and each step of refinement gains four digits.
CHOLESKY_LIMIT = 3e4
#: Under this many columns, BLAS's general product is two or three times as fast as its
#: symmetric one with AVX-512, and about as fast without (empirical).
SYMMETRIC_FROM = 28


class Factor:
    """The triangle R, and what it tells about A.

    Attributes
    ----------
    power
        The error of R grows as κ**power: 2 from Cholesky, and 1 from QR.
    lengths
        The length of each column. Below, D is diag(lengths).
    column_errors
        How far rounding may have moved each column.
    kept
        The independent columns that are used.
    inverse
        R⁻ᵀ of the kept columns, with zeros for the others. Q' = inverse A'.
    condition
        κ, as the root of the Frobenius norm of D(A'A)⁻¹D. Scaling columns to length 1
        makes the condition number nearly the least possible (Higham, section 7.3).
    convergence_rate
        A bound on the error after a step of refinement, over the error before.
    pinv_norms
        The row norms of the pseudoinverse: the most that each unshifted coefficient
        moves when b moves by 1. They are also the standard errors if σ = 1.
    gram_inverse_norms
        The row norms of (A'A)⁻¹D: the same, when D⁻¹A'b moves by 1.
    """

    def __init__(self, A: Design, R: Array, *, power: int) -> None:
        self.R, self.power, self.lengths = R, power, np.sqrt(np.vecdot(R.T, R.T))
        self.column_errors, self.kept, self.inverse = _find_rank(A, R, self.lengths)
        scaled = (self.inverse * self.lengths)[:, self.kept]
        self.condition: float = float(np.linalg.norm(scaled.T @ scaled)) ** 0.5
        self.convergence_rate = FACTOR_ERROR * self.condition**power
        unshifted = A.unshift(self.inverse)
        self.pinv_norms: Array = column_norms(unshifted)
        self.gram_inverse_norms: Array = column_norms(scaled.T @ unshifted)


def normal_equations(A: Design, B: Design) -> tuple[Array, Array, Array] | None:
    """Return the upper triangle of A'A, the moments b'A, and b'b, in one pass.

    Returns None if A is wide, or if a column is not finite or needs scaling.
    """
    if A.width > A.height:
        return None

    def products(rows: slice) -> list[Array]:
        a, b, gram = A.block(rows), B.block(rows), np.zeros((A.width, A.width))
        if A.width <= FEW_COLUMNS:
            for j in range(A.width):
                gram[j, j:] = np.vecdot(a[j], a[j:])
            return [gram, np.vecdot(b[:, None], a), np.vecdot(b, b)]
        # numpy gives aa' to BLAS's symmetric routine, but not if a row is left out.
        top = A.width - (A.width < SYMMETRIC_FROM)
        gram[:top] = inner_products(a[:top], a)
        gram[top:, top:] = inner_products(a[top:], a[top:])
        return [gram, inner_products(b, a), np.einsum("ij,ij->i", b, b)]

    parts = A.map_rows(products)
    gram, moments, squares = reduce(lambda p, q: [*map(np.add, p, q)], parts)
    # In this range no later product overflows, and TINY is negligible.
    sizes = np.concatenate([gram.diagonal(), squares])
    in_range = 1e-60 < sizes.min() <= sizes.max() < 1e60
    return (gram, moments, squares) if in_range else None


def cholesky(A: Design, gram: Array) -> Factor | None:
    """Factor A'A, or return None if that cannot be trusted."""
    try:
        R = np.asarray(np.linalg.cholesky(gram, upper=True))
    except np.linalg.LinAlgError:
        return None
    # A column's length over its pivot is a lower bound on κ, and costs nothing.
    if (R.diagonal() ** 2 * CHOLESKY_LIMIT**2 < gram.diagonal()).any():
        return None
    factor = Factor(A, R, power=2)
    trusted = factor.condition < CHOLESKY_LIMIT and len(factor.kept) == A.width
    return factor if trusted else None


def gram_error(width: int) -> float:
    """Bound the relative error in an entry from `normal_equations`.

    It is BATCH × u for the batches of `inner_products`. That BLAS does as well on
    wide matrices is empirical, as is the figure for dot products of 2**15 terms.
    """
    return 2e-13 if width <= FEW_COLUMNS else 3e-14


def householder(A: Design) -> Factor:
    """Factor batches of rows by QR, then their stacked triangles, and so on (TSQR).

    Errors grow as log n, and a batch stays in the cache. Its size is empirical: up to
    8,192 entries, OpenBLAS starts no threads that would hinder those of `map_rows`.
    """
    batch = 16 * A.width if A.width > WIDE else min(512, 8192 // A.width)

    def triangle(matrix: Array) -> Array:
        while len(matrix) >= 2 * batch:
            whole = len(matrix) // batch * batch
            R = np.linalg.qr(matrix[:whole].reshape(-1, batch, A.width), mode="r")
            matrix = np.vstack([np.reshape(R, (-1, A.width)), matrix[whole:]])
        return np.asarray(np.linalg.qr(matrix, mode="r"))

    triangles = A.map_rows(lambda rows: triangle(A.block(rows).T), 2**19, batch)
    return Factor(A, triangle(np.vstack([*triangles])), power=1)


def _find_rank(A: Design, R: Array, lengths: Array) -> tuple[Array, Indices, Array]:
    """Return each column's error, the columns to keep, and R⁻ᵀ of those.

    With each column in units of its own error, the columns are independent if the
    least singular value is above 1. An inverse of Frobenius norm under 1 proves that.
    """
    errors, input_errors = FACTOR_ERROR * lengths + TINY, _input_errors(A, lengths)
    if len(R) == A.width and (abs(R.diagonal()) > errors).all():
        inverse = np.asarray(np.linalg.inv(R)).T
        if np.linalg.norm(inverse * (errors + input_errors)) < 1:
            return errors + input_errors, np.arange(A.width), inverse
    if input_errors.any():
        errors[A.ones :] += input_errors[A.ones :] * ~A.exact_columns().repeat(A.degree)
    # Prefer earlier columns, but pivot strictly if that leaves a set that is nearly
    # dependent itself. The 1e-4 and the 2 are empirical.
    for threshold in 1e-4, 1:
        kept = _select_columns(R / errors, A.ones, threshold)
        inverse = np.zeros((len(kept), A.width))
        inverse[:, kept] = np.linalg.inv(np.linalg.qr(R[:, kept], mode="r")).T
        if np.linalg.norm(inverse * errors) < 2:
            break
    return errors, kept, inverse


def _input_errors(A: Design, lengths: Array) -> Array:
    """Bound the error in each column that comes from rounding x before it was read.

    Each x is off by INPUT_ERROR |shift|, which subtracting the shift does not undo, and
    by its own spacing if it came as float32 or float16. A power of z is given the same
    relative error as z.
    """
    errors, spacings = np.zeros(A.width), A.source.spacings()[:, None]
    powers = lengths[A.ones :].reshape(-1, A.degree) + TINY
    offsets = 0.0 if A.shift is None else abs(A.shift) * lengths[0] / powers[:, :1]
    relative = INPUT_ERROR * offsets
    if spacings.any():
        # A lone predictor's powers are exact for its rounded values, however coarse.
        applies = (np.arange(A.degree) == 0) | (len(powers) > 1)
        relative = relative + spacings * (1 + offsets) * applies
    errors[A.ones :] = (powers * relative).ravel()
    return errors


def _select_columns(R: Array, ones: bool, threshold: float) -> Indices:
    """Choose a largest set of independent columns, given in units of their errors.

    This is subset selection by the SVD (Golub, Klema and Stewart): pivoted QR of the
    leading right singular vectors. Each pivot is the first column whose remaining
    squared length is at least `threshold` times the largest.
    """
    # Without its first row and column, R is the factor of the centred columns.
    _, singular_values, Vt = np.linalg.svd(R[ones:, ones:], full_matrices=False)
    Vt = Vt[singular_values > 1]
    basis, remaining = np.zeros((len(Vt), len(Vt))), np.vecdot(Vt.T, Vt.T)
    kept = [0] if ones else []
    for vector in basis:
        column = int(np.argmax(remaining >= threshold * remaining.max()))
        new = Vt[:, column] - basis @ Vt[:, column] @ basis
        new -= basis @ new @ basis  # Gram–Schmidt needs a second pass.
        vector += new / np.linalg.norm(new)
        remaining -= (vector @ Vt) ** 2
        kept.append(column + ones)
    return np.array(sorted(kept), np.intp)
