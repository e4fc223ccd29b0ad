"""Least squares, and exact pictures of why it works."""

from linreg.regression import Fit, fit
from linreg.solvers import RankWarning, solve

__all__ = ["Fit", "RankWarning", "fit", "solve"]
