"""Sums and products with no rounding error, from float64 arithmetic alone.

A pair (high, low) stands for the unevaluated sum high + low, about 32 digits.
"""

import numpy as np

from linreg._data.arrays import Array

Pair = tuple[Array, Array | float]

EPS = 2.0**-52
#: Stands in for zero where a scale is needed; its square does not underflow.
TINY = 2.0**-400


def two_sum(a: Array, b: Array | float) -> tuple[Array, Array]:
    """Return a + b and its rounding error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def multiply(a: Pair, b: Pair) -> Pair:
    """Multiply two pairs, in halves whose products are exact (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
    product = a[0] * b[0]
    error = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return product, error + (a[0] * b[1] + a[1] * b[0])


def add_up(first: Pair, terms: Array) -> Pair:
    """Add each of `terms` to a pair."""
    high, low = first
    for term in terms:
        high, error = two_sum(high, term)
        low = low + error
    return two_sum(high, low)


class Sliced:
    """A matrix M cut into slices so short that BLAS multiplies them exactly (Ozaki).

    A product comes as a stack of terms to add up. Only the last and smallest is
    rounded, so each of the `depth` slices adds about 18 bits to the usual 53.
    """

    def __init__(self, matrix: Pair, depth: int) -> None:
        self.depth = depth
        # The product of two slices, summed along a row or column, must fit 53 bits.
        self.bits = (52 - (max(matrix[0].shape) - 1).bit_length()) // 2
        self.bound = _row_bounds(matrix[0])
        slices, remainders = self._cut(matrix, self.bound)
        self.slices = [*slices, remainders[-1]]

    def mix(self, x: Pair) -> Array:
        """Return the terms of xM."""
        bound = _row_bounds(x[0] * self.bound.T) / self.bound.T
        return self._product(x, bound, self.slices)

    def dot(self, r: Pair) -> Array:
        """Return the terms of rM'."""
        return self._product(r, _row_bounds(r[0]), [part.T for part in self.slices])

    def _cut(self, values: Pair, bound: Array) -> tuple[list[Array], list[Array]]:
        """Return the slices, and what remains before each and after the last."""
        high, low = values
        slices, remainders = [], [high]
        for level in range(1, self.depth + 1):
            # Adding this rounds away every bit below the slice.
            large = bound * (1.5 * 2.0 ** (52 - level * self.bits))
            part = remainders[-1] + large
            part -= large
            high = high - part
            slices.append(part)
            remainders.append(high + low if np.ndim(low) else high)
        return slices, remainders

    def _product(self, left: Pair, bound: Array, right: list[Array]) -> Array:
        slices, remainders = self._cut(left, bound)
        terms = np.zeros((self.depth + 1, len(left[0]), right[0].shape[1]))
        for level, part in enumerate(right):
            count = self.depth - level
            stacked = np.concatenate([*slices[:count], remainders[count]])
            if len(stacked) <= 4:  # BLAS is quicker a row at a time
                stacked = stacked[:, None]
            terms[level:] += (stacked @ part).reshape(terms[level:].shape)
        return terms


def _halves(a: Array) -> tuple[Array, Array]:
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def _row_bounds(matrix: Array) -> Array:
    """Return for each row the next power of two above all its entries."""
    largest = np.abs(matrix).max(axis=1, keepdims=True, initial=TINY)
    bounds: Array = np.ldexp(1.0, np.frexp(largest)[1])
    return bounds
