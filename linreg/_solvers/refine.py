"""The default method: factor once, then correct x until its digits are right.

Each pass finds e = b - Ax and A'e, and adds (R'R)⁻¹A'e to x. The factor only
decides how fast this settles. Where it settles depends on how precisely the two
products are taken, so each pass takes as many bits as an error bound asks for.
"""

import math
from dataclasses import dataclass

import numpy as np

from linreg._data.arrays import Array, Matrix
from linreg._solvers.design import Design
from linreg._solvers.extended import EPS, TINY, Pair, Sliced, add_up
from linreg._solvers.factor import Factor, cholesky, gram_error, householder, products

#: From this many rows, speed matters more than the last digits.
LARGE = 10_000
NO_PASS, MAX_DEPTH = -1, 5
#: Independent errors in a thousand rows cancel by 30 times; this much is counted on.
AVERAGING = 8


@dataclass(frozen=True)
class Solution:
    """A least squares solution, with a row for each right-hand side."""

    A: Design
    B: Design
    factor: Factor
    #: The coefficients of A's own columns, shifted and scaled.
    x: Pair
    #: The same, with the shifts undone.
    unshifted: Array
    #: The length of b, once shifted.
    b_length: Array
    #: The length of b plus that of each term of Ax: what rounding is relative to.
    size: Array
    #: In B's scaled units; only if asked for.
    residuals: Array | None

    def in_units(self, values: Array) -> Array:
        """Undo the scaling of coefficients, or of their standard errors."""
        if self.A.exponent is None:
            return values
        with np.errstate(all="ignore"):
            exponents = self.B.exponents()[:, None] - self.A.exponents()
            return np.asarray(np.ldexp(values, exponents))

    def evaluate(self, new: Design) -> Array:
        """Return Ax for new rows, in B's scaled units, however much cancels."""
        values = np.empty((self.B.width, new.height))
        offset = np.zeros((1, 1)) if self.B.shift is None else self.B.shift
        for rows in new.spans(2**17, 256):
            terms = Sliced(new.exact_block(rows), 2).mix(self.x)
            values[:, rows] = add_up((offset, 0.0), terms)[0]
        return values

    def coefficients(self) -> Array:
        """Return x in the caller's units, or raise if float64 cannot hold it."""
        coef = self.in_units(self.unshifted)
        if self.A.exponent is None and self.A.degree == 1:
            return coef
        with np.errstate(all="ignore"):
            back = np.ldexp(coef, self.A.exponents() - self.B.exponents()[:, None])
            lost = abs(back - self.unshifted) * self.factor.lengths
            # What is below the smallest float64 was not in b either.
            grain = np.ldexp(self.A.height**0.5, -1074 - self.B.exponents()[:, None])
        if not (lost <= 1e-10 * self.size + grain).all():
            raise ValueError(
                "a coefficient is too large or too small for float64; change the units "
                f"of {self.A.source.argument} or {self.B.source.argument}"
            )
        return coef


# Overflow and missing values show in the results, where they are looked for.
@np.errstate(all="ignore")
def least_squares(
    X: Matrix,
    Y: Matrix,
    *,
    intercept: bool = False,
    degree: int = 1,
    residuals: bool = False,
) -> Solution:
    """Solve for each column of Y. Columns of X that are not needed get zero."""
    A, B = Design(X, intercept, degree), Design(Y)
    if intercept:
        A, B = A.shifted(), B.shifted()
    if quick := cholesky(A, B):
        factor, moments, squares = quick
    else:
        A, B = A.rescaled(), B.rescaled()
        factor = householder(A)
        moments, squares = _pass(A, B, (np.zeros((B.width, A.width)), 0.0), 0, None)

    e = np.empty((B.width, A.height)) if residuals else None
    b_length = np.sqrt(squares)[:, None]
    offset = np.zeros_like(moments)
    if B.shift is not None:
        offset[:, :1] = B.shift
    plain_tolerance, tolerance = _tolerances(A.height)
    drift = min(30, A.height**0.5 / 2)  # how far rounding piles up along a column
    x: Pair = np.zeros_like(moments), 0.0
    depth = NO_PASS
    for _ in range(40):
        move = moments @ factor.inverse.T  # of Ax, in the orthonormal basis
        step = move @ factor.inverse
        x = (step, 0.0) if depth == NO_PASS else add_up(x, step[None])
        moved = _lengths(move)
        misfit = np.sqrt(np.maximum(squares[:, None] - moved**2, 0))
        size = b_length + _lengths(x[0] * factor.lengths) + TINY
        floor = EPS**2 * size  # the limit of a pair

        # The largest relative error in a result, for a unit error in e and in A'e.
        magnitude = abs(A.unshift(x[0]) + offset) + floor * factor.spread + TINY
        from_e = (factor.spread / magnitude).max(axis=1, keepdims=True)
        from_moments = (factor.reach / magnitude).max(axis=1, keepdims=True)
        if residuals:
            from_e = np.maximum(from_e, 1 / (misfit + EPS * size))
        # Bounds on that error: from a plain pass, and from stopping here.
        rounding = EPS / 2 * (from_e * size + drift * from_moments * misfit).max()
        if plain_tolerance <= rounding < AVERAGING * plain_tolerance:
            rounding /= AVERAGING if _rows_vary(A, factor, x[0]) else 1
        remaining = (factor.rate * moved * from_e * (moved > floor)).max()
        aim = max(tolerance, 1e-3 * (floor * from_e).max())

        if depth == NO_PASS:
            unrefined = gram_error(A.width) * (from_moments * size).max()
            if quick and not residuals and unrefined < plain_tolerance:
                break
        if rounding < plain_tolerance:
            if depth != NO_PASS and remaining < plain_tolerance / 50:
                break
            depth = max(depth, 0)
        elif depth >= _depth(rounding / aim) and remaining <= tolerance:
            break
        else:  # Take no more bits than this step can use.
            reachable = max(aim, 1e-6 * factor.rate * remaining)
            depth = max(depth, _depth(rounding / reachable))
        moments, squares = _pass(A, B, x, depth, e)
    else:
        raise ValueError(
            f"the columns of {X.argument} are too nearly dependent to solve"
        )

    if e is not None and (A.height < LARGE or (moved > 1e-11 * misfit).any()):
        for rows in A.spans():
            e[:, rows] -= step @ A.block(rows)
    unshifted = A.unshift_exactly(x, offset[:, :1]) if intercept else x[0]
    if depth > 0 and (moved <= floor).any():
        # What is still changing at the limit of the arithmetic is on its way to zero.
        limit = 100 * np.minimum(abs(A.unshift(step)), floor * factor.spread)
        unshifted = np.where(abs(unshifted) <= limit, 0.0, unshifted)
    return Solution(A, B, factor, x, unshifted, b_length, size, e)


def _tolerances(rows: int) -> tuple[float, float]:
    """Return the error bound under which plain float64 will do, and the aim if not.

    The bound is for the worst case, a few rows repeated many times. The rounding
    errors of many distinct rows average out, leaving about a hundredth of it.
    """
    if rows >= LARGE:
        return 5e-11, 1e-13
    return (1e-13, 1e-15) if rows >= 100 else (0, EPS / 2)


def _rows_vary(A: Design, factor: Factor, x: Array) -> bool:
    """Tell from a sample whether Ax has many different entries of like size."""
    if A.height < LARGE:
        return False
    fits = np.sort(x @ A.block(slice(None, None, A.height // 1024)))
    are_distinct = (np.diff(fits) != 0).mean(axis=1) > 0.98
    typical = np.median(abs(fits), axis=1) * A.height**0.5
    return bool((are_distinct & (3 * typical > _lengths(x @ factor.R.T)[:, 0])).all())


def _depth(shortfall: float) -> int:
    """Return how many exact slices make plain arithmetic so many times better."""
    return math.ceil(min(MAX_DEPTH, math.log2(max(16 * shortfall, 1)) / 18))


def _pass(
    A: Design, B: Design, x: Pair, depth: int, residuals: Array | None
) -> tuple[Array, Array]:
    """Return e'A and e'e for e = b - Ax, using `depth` exact slices."""
    terms: list[Array] = []
    squares = np.zeros(B.width)
    for rows in A.spans(2**17, 256) if depth else A.spans():
        if depth:
            sliced = Sliced(A.exact_block(rows), depth)
            e, low = add_up(B.exact_block(rows), -sliced.mix(x))
            terms.extend(sliced.dot((e, low)))
        else:
            a = A.block(rows)
            e = np.matmul(
                x[0], a, out=None if residuals is None else residuals[:, rows]
            )
            np.subtract(B.block(rows), e, out=e)
            terms.append(products(e, a))
            del a
        squares += np.vecdot(e, e)
        if residuals is not None and depth:
            residuals[:, rows] = e
    if not depth:
        return np.sum(terms, axis=0), squares
    sums = [
        math.fsum(entry.tolist()) for entry in np.reshape(terms, (len(terms), -1)).T
    ]
    return np.reshape(sums, x[0].shape), squares


def _lengths(rows: Array) -> Array:
    lengths: Array = np.sqrt(np.vecdot(rows, rows))[:, None]
    return lengths
