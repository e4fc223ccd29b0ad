"""Split y into its fit and its residual, and tell real lengths from rounding."""

import math

import numpy as np

from linreg._data.arrays import Array, Matrix
from linreg._model.basis import Basis
from linreg._solvers.extended import EPS
from linreg._solvers.factor import FACTOR_ERROR, column_norms
from linreg._solvers.refine import Solution, least_squares

#: Offsets blur data, but no blur may excuse a misfit of more than this share.
VISIBLE = 1e-9


class SumsOfSquares:
    """The lengths in a solved regression, in the solver's scaled units.

    Attributes
    ----------
    unit
        The scaled unit of y, in the caller's units.
    y_length, terms
        Roughly the length of y, and those of the terms of Xb added up, unshifted.
    e
        The residuals, or zeros if they are only the rounding of the data.
    ones
        With no intercept, the mixture of the columns that gives the ones, if any does.
    squares
        The regression and residual sums of squares.
    """

    def __init__(self, solution: Solution) -> None:
        assert solution.residuals is not None
        A, B = solution.A, solution.B
        self._solution, self._root_n = solution, A.height**0.5
        self.basis = Basis(A, solution.factor)
        self.unit = math.ldexp(1, int(B.exponents()[0]))

        lengths, self.y_length = (
            solution.factor.lengths.copy(),
            solution.b_length.item(),
        )
        if A.shift is not None and B.shift is not None:
            offsets = abs(A.shift) ** np.arange(1, A.degree + 1)
            lengths[1:] += offsets.ravel() * self._root_n
            self.y_length = math.hypot(self.y_length, B.shift.item() * self._root_n)
        self.terms = float(abs(solution.unshifted[0]) @ lengths)

        self.e: Array = solution.residuals[0]
        misfit = _length(self.e)
        if self._is_perfect(misfit):
            self.e[:] = misfit = 0.0
        self.ones = None if A.ones else self._find_ones(misfit)
        self.centred = A.ones or self.ones is not None
        self.squares = self._explained(misfit) ** 2, misfit**2

    def predictor_lengths(self) -> Array:
        """Return each predictor column's length, centred if the rest span the ones."""
        A, factor = self._solution.A, self._solution.factor
        if A.shift is None:
            lengths = np.where(factor.lengths > 0, factor.lengths, np.nan)
            if self.ones is not None:
                for j in np.flatnonzero(
                    abs(self.ones) * lengths < VISIBLE * self._root_n
                ):
                    column = np.hstack([A.block(rows)[j].copy() for rows in A.spans()])
                    lengths[j] = column.std() * self._root_n
            return lengths
        # Past its first row, R holds the centred powers of z. Those of x = z + shift
        # are mixtures of them, with binomial weights.
        R = factor.R[1:, 1:].reshape(len(factor.R) - 1, len(A.shift), A.degree)
        powers = np.tile(np.eye(A.degree), len(A.shift))
        weights = A.unshift(np.c_[np.zeros(A.degree), powers], -A.shift)[:, 1:]
        centred = np.einsum("rjz,xjz->rjx", R, weights.reshape(A.degree, -1, A.degree))
        constant = column_norms(R[:, :, 0]) <= factor.noise[1 :: A.degree]
        lengths = column_norms(centred.reshape(len(R), A.width - 1))
        return np.where(constant.repeat(A.degree), np.nan, lengths)

    def _is_perfect(self, misfit: float) -> bool:
        solution = self._solution
        rounding = EPS * (self.y_length + self.terms)
        if len(solution.factor.kept) == solution.A.height:
            return True
        if misfit > rounding:
            return False
        if misfit <= 100 * EPS**2 * solution.size.item():
            return True
        # Rounding in a row of high leverage goes into the fit, not the residual.
        y, slack = solution.B.source.values[:, 0] / self.unit, self.basis.leverage[1]
        exposed = _length(y * np.sqrt(slack / slack.max())) / _length(y)
        allowed = min(rounding, VISIBLE * _length(y - y.mean()))
        return misfit <= exposed * allowed or self._is_rounding_of_y(misfit, exposed)

    def _is_rounding_of_y(self, length: float, share: float = 1) -> bool:
        small = length <= EPS * self.y_length * share
        return small and not self._solution.B.unrounded()[0]

    def _find_ones(self, misfit: float) -> Array | None:
        A = self._solution.A
        if abs(self.e.sum()) > 1e-6 * self._root_n * misfit:
            return None  # e is perpendicular to the columns, but not to the ones.
        ones = Matrix("the ones", None, np.ones((A.height, 1)))
        solution = least_squares(A.source, ones, degree=A.degree, residuals=True)
        assert solution.residuals is not None
        allowed = min(FACTOR_ERROR * solution.size.item(), VISIBLE * self._root_n)
        if _length(solution.residuals[0]) > allowed:
            return None
        exponents = solution.B.exponents() - solution.A.exponents() + A.exponents()
        mixture: Array = np.ldexp(solution.unshifted[0], exponents)
        return mixture

    def _explained(self, misfit: float) -> float:
        """Return the length of the fit, centred if the ones are in the column space."""
        A, B, factor = self._solution.A, self._solution.B, self._solution.factor
        if len(factor.kept) == self.centred:
            return 0.0
        if self.ones is None and not self.basis.depth:
            length = _length((factor.R @ self._solution.x[0][0])[A.ones :])
        else:  # Rx would cancel too much.
            y = (B if self.ones is None else B.shifted()).block(slice(None))[0]
            fitted = y - self.e
            length = _length(fitted - fitted.mean() if self.centred else fitted)
        noise = length <= 4 * EPS * misfit if misfit else self._is_rounding_of_y(length)
        return 0.0 if noise else length


def _length(vector: Array) -> float:
    return math.sqrt(vector @ vector)
