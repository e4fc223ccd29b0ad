"""The default method: factor once, then correct x until its digits are right.

This is iterative refinement of the seminormal equations R'Rx = A'b (Björck's corrected
seminormal equations; Higham, section 20.6). The factor only decides how fast x settles.
Where it settles depends on how precisely e = b - Ax and A'e are found, so each step
takes as many bits as an error bound asks for. That precision is the `depth` of
`Sliced`, with 0 for plain float64.
"""

import math

import numpy as np

from linreg._data.arrays import Array
from linreg._solvers.design import MANY_ROWS, Design
from linreg._solvers.extended import EPS, TINY, Sliced, add_up, inner_products
from linreg._solvers.factor import cholesky, gram_error, householder, normal_equations
from linreg._solvers.norms import column_norms
from linreg._solvers.solution import Solution

#: Five slices and a remainder hold 5 × 18 + 53 bits, well past a pair's 106.
MAX_DEPTH = 5
#: Independent errors in a thousand rows cancel by √1000 ≈ 30; this much is counted on.
AVERAGING = 8


# Overflow and missing values show in the results, where they are looked for.
@np.errstate(all="ignore")
def least_squares(A: Design, B: Design, *, residuals: bool = False) -> Solution:
    """Solve for each column of B. Columns of A that are not needed get zero."""
    if A.ones:
        A, B = A.shifted(), B.shifted()

    # 1. Factor: find R with R'R = A'A. The pass over the data for A'A gives A'b too.
    products = normal_equations(A, B)
    if products is None:
        A, B = A.rescaled(), B.rescaled()
    factor = (products and cholesky(A, products[0])) or householder(A)

    # 2. Solve R'Rx = A'b, as a correction to x = 0.
    solution = Solution(A, B, factor, residuals)
    solution.correct(*(products[1:] if products else _residual_products(solution, 0)))

    # 3. Refine: find e = b - Ax, solve R'Rδ = A'e and add δ to x. Forty steps gain
    # 16 digits even if each leaves 40% of the error.
    depth: int | None = None
    for _ in range(40):
        if (needed := _next_depth(solution, depth)) is None:
            return _finish(solution, depth)
        depth = needed
        solution.correct(*_residual_products(solution, depth))
    name = A.source.argument
    raise ValueError(f"the columns of {name} are too nearly dependent to solve")


def _residual_products(solution: Solution, depth: int) -> tuple[Array, Array]:
    """Return e'A and e'e for e = b - Ax, and store e if it was asked for."""
    A, B, stored = solution.A, solution.B, solution.residuals

    def products(rows: slice) -> tuple[Array, Array]:
        out = stored[:, rows] if stored.size else None
        if depth:
            sliced = Sliced(A.exact_block(rows), depth)
            minus_fit = sliced.premultiply((-solution.x[0], -solution.x[1]))
            b, low = B.exact_block(rows)
            e, low = add_up((b, low + minus_fit[-1]), minus_fit[:-1])
            terms = sliced.dot((e, low))
            if out is not None:
                out[:] = e
        else:
            e = np.matmul(solution.x[0], a := A.block(rows), out=out)
            terms = inner_products(np.subtract(B.block(rows), e, out=e), a)[None]
        # Unlike vecdot, einsum does not wake the threads of BLAS.
        return terms, np.einsum("ij,ij->i", e, e)

    blocks = A.map_rows(products, 2**17, 256) if depth else A.map_rows(products)
    terms, squares = zip(*blocks, strict=True)
    # A'e is nearly zero, so the terms cancel, and are worth an exact sum.
    entries = np.concatenate(terms).reshape(-1, B.width * A.width).T
    sums = np.array([math.fsum(entry.tolist()) for entry in entries])
    return sums.reshape(B.width, A.width), np.sum(squares, axis=0)


def _next_depth(solution: Solution, depth: int | None) -> int | None:
    """Return the depth of the next step, or None if x is accurate enough.

    `depth` is that of the last step, if any. Errors in e and in A'e move x by

        Δx = A⁺Δe + (A'A)⁻¹Δ(A'e).

    In float64 the first is about u `size`, and the second u|e| times each column's
    length. These are the κ and κ² terms of least squares (Higham, section 20.1),
    taken here for each coefficient.
    """
    A, factor, size = solution.A, solution.factor, solution.size
    plain_tolerance, tolerance = _tolerances(A.height)

    # The largest relative error in a result, for a unit error in e and in A'e.
    magnitude = abs(A.unshift(solution.x[0]) + solution.offset)
    magnitude += solution.resolution * factor.pinv_norms + TINY
    from_e = (factor.pinv_norms / magnitude).max(axis=1, keepdims=True)
    from_moments = (factor.gram_inverse_norms / magnitude).max(axis=1, keepdims=True)
    if solution.residuals.size:
        from_e = np.maximum(from_e, 1 / (solution.e_length + EPS * size))

    # Cholesky's first x is wrong only through the errors in A'A and A'b.
    if depth is None and factor.power == 2 and not solution.residuals.size:
        unrefined = gram_error(A.width) * (from_moments * size).max()
        if unrefined < plain_tolerance:
            return None

    # The error that rounding leaves after a step in float64. That of a sum grows like
    # √n, until summing in batches stops it; the 2 and the 30 are empirical.
    growth = min(30, A.height**0.5 / 2)
    errors = from_e * size + growth * from_moments * solution.e_length
    rounding = EPS / 2 * errors.max()
    # Independent errors stay far below both bounds, so the aim can be looser too.
    if rounding >= plain_tolerance and _rows_vary(solution):
        rounding, tolerance = rounding / AVERAGING, tolerance * AVERAGING

    # The error that a rough R leaves: the last step, times the rate of convergence.
    step = solution.step_length * (solution.step_length > solution.resolution)
    remaining = factor.convergence_rate * (step * from_e).max()

    # The margins 50 and 1e-3 are empirical.
    if rounding < plain_tolerance:
        converged = depth is not None and remaining < plain_tolerance / 50
        return None if converged else depth or 0
    target = max(tolerance, 1e-3 * (solution.resolution * from_e).max())
    if depth is not None and depth >= _depth(rounding / target):
        return None if remaining <= tolerance else depth
    # Take no more bits than this step can use.
    reachable = max(target, factor.convergence_rate * remaining)
    return max(depth or 0, _depth(rounding / reachable))


def _tolerances(rows: int) -> tuple[float, float]:
    """Return the error bound under which plain float64 will do, and the aim if not.

    They keep the promise of `solve`: 12 digits, or 10 from MANY_ROWS. Under 100 rows,
    the last bit costs little. The bound is for the worst case, a few rows repeated many
    times; the errors of distinct rows leave about a hundredth of it (empirical).
    """
    if rows >= MANY_ROWS:
        return 5e-11, 1e-13
    return (1e-13, 1e-15) if rows >= 100 else (0, EPS / 2)


def _rows_vary(solution: Solution) -> bool:
    """Tell from a thousand rows whether the errors of Ax can be taken as independent.

    Its entries must nearly all differ, and the median must be over a third of the root
    mean square, so that no few rows dominate. Both limits are empirical.
    """
    A, x = solution.A, solution.x[0]
    if A.height < MANY_ROWS:
        return False
    fits = np.sort(x @ A.block(slice(None, None, A.height // 1024)))
    are_distinct = (np.diff(fits) != 0).mean(axis=1) > 0.98
    typical = np.median(abs(fits), axis=1) * A.height**0.5
    length = column_norms(solution.factor.R @ x.T)
    return bool((are_distinct & (3 * typical > length)).all())


def _depth(gain: float) -> int:
    """Return how many slices of 18 bits cut an error by `gain`, with 4 bits spare."""
    return math.ceil(min(MAX_DEPTH, math.log2(max(16 * gain, 1)) / 18))


def _step_matters(solution: Solution) -> bool:
    """Tell whether the last step reaches the 11th digit of e, or of the centred fit."""
    fit = column_norms(solution.factor.R[solution.A.ones :] @ solution.x[0].T)[:, None]
    smaller = np.minimum(solution.e_length, fit)
    return bool((solution.step_length > 1e-11 * smaller).any())


def _finish(solution: Solution, depth: int | None) -> Solution:
    """Bring the residuals up to date with the last step, and undo the shifts."""
    A, step, e = solution.A, solution.step, solution.residuals
    if e.size and (A.height < MANY_ROWS or _step_matters(solution)):
        for rows in A.row_slices():
            e[:, rows] -= step @ A.block(rows)
    x = A.unshift_exactly(solution.x, solution.offset) if A.ones else solution.x[0]
    if depth and (solution.step_length <= solution.resolution).any():
        # A true zero is only ever approached. It shows as an entry that is within
        # 100 times (empirical) both its last correction and the precision of a pair.
        finest = solution.resolution * solution.factor.pinv_norms
        x = np.where(abs(x) <= 100 * np.minimum(abs(A.unshift(step)), finest), 0.0, x)
    solution.unshifted = x
    return solution
