"""Least squares, and exact pictures of why it works."""

from linreg.geometry import Embedding, embed
from linreg.regression import Fit, fit
from linreg.scene import Scene
from linreg.selection import Selection, select
from linreg.solvers import RankWarning, solve
from linreg.tables import AmbiguousNumberError, Table, read_table

__all__ = [
    "AmbiguousNumberError",
    "Embedding",
    "Fit",
    "RankWarning",
    "Scene",
    "Selection",
    "Table",
    "embed",
    "fit",
    "read_table",
    "select",
    "solve",
]
