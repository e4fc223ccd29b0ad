"""Least squares, and exact pictures of why it works."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from linreg.geometry import Embedding, embed
from linreg.regression import Fit, fit
from linreg.scene import Scene
from linreg.solvers import RankWarning, solve

if TYPE_CHECKING:
    from linreg.selection import Selection, select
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


def __getattr__(name: str) -> Any:
    """Load the table reader and matplotlib only when they are asked for."""
    if name in ("diagrams", "figures", "selection", "tables"):
        return import_module(f"linreg.{name}")
    if name in __all__:
        module = "selection" if name in ("Selection", "select") else "tables"
        return getattr(import_module(f"linreg.{module}"), name)
    raise AttributeError(f"module 'linreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
