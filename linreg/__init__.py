"""Least squares, and exact pictures of why it works."""

from linreg.regression import Fit, fit
from linreg.selection import Selection, select
from linreg.solvers import RankWarning, solve
from linreg.tables import AmbiguousNumberError, Table, read_table

__all__ = [
    "AmbiguousNumberError",
    "Fit",
    "RankWarning",
    "Selection",
    "Table",
    "fit",
    "read_table",
    "select",
    "solve",
]
