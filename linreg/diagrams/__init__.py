"""The scenes behind the five builders, to add to before drawing.

Each function takes the same data as its namesake in `linreg.figures`, needs numpy
alone, and returns a `linreg.Scene`.
"""

from linreg.diagrams.cloud import scatter
from linreg.diagrams.columns import column_view, projection
from linreg.diagrams.rows import row_view
from linreg.diagrams.triangle import oyd_triangle

__all__ = ["column_view", "oyd_triangle", "projection", "row_view", "scatter"]
