"""The plain data that a scene is made of."""

from dataclasses import dataclass
from typing import Literal

from linreg._data.arrays import Array

Marker = Literal["dot", "ring", "square", "triangle"]


@dataclass(frozen=True, eq=False)
class Path:
    """Points joined by straight lines.

    Attributes
    ----------
    points : ndarray
        One point a row. A row of NaN lifts the pen.
    role, gid : str
        What it means, and its name.
    width : float
        Its line width, as a multiple of its role's. Zero draws no line.
    dashed : bool
        Whether the line is dashed.
    opacity, tint : float
        The opacity of the line, and of the fill. Zero tint is no fill.
    head : float
        How far along an arrowhead points, from 0 (there is none) to 1 (the tip).
    endless : bool
        Whether the line through its two points runs on to the edges of the view.
    """

    points: Array
    role: str
    gid: str
    width: float = 1.0
    dashed: bool = False
    opacity: float = 1.0
    tint: float = 0.0
    head: float = 0.0
    endless: bool = False

    @property
    def layer(self) -> float:
        """Its place in the pile: tints, then guides, then other lines."""
        return 1 if self.tint else 1.5 if self.role == "guide" else 2


@dataclass(frozen=True, eq=False)
class Dots:
    """A mark at each of some points.

    Attributes
    ----------
    points : ndarray
        One point a row.
    role, gid : str
        What they mean, and their name.
    radius : float
        In points, at a base font size of 10.
    marker : {"dot", "ring", "square", "triangle"}
        Their shape.
    opacity : float
        From 0 to 1.
    """

    points: Array
    role: str
    gid: str
    radius: float = 2.5
    marker: Marker = "dot"
    opacity: float = 1.0

    @property
    def layer(self) -> float:
        """Its place in the pile, which is above every path."""
        return 2.5


@dataclass(frozen=True, eq=False)
class Text:
    """A label, whose exact place is chosen on the screen.

    Attributes
    ----------
    points : ndarray
        The one point that it names, or a path that it may slide along.
    role, gid : str
        What it means, and its name.
    text : str
        Words, with maths between dollar signs.
    away : ndarray or None
        A point to keep away from.
    at : float
        How far along the visible part of the path it would best sit.
    endless : bool
        As for `Path`.
    centred : bool
        Whether it sits on its point, and not beside it.
    """

    points: Array
    role: str
    gid: str
    text: str
    away: Array | None = None
    at: float = 0.5
    endless: bool = False
    centred: bool = False


@dataclass(frozen=True, eq=False)
class Handle:
    """A point that a reader of a live figure drags to move the named controls."""

    point: Array
    controls: tuple[str, ...]
    role: str


@dataclass(frozen=True)
class Readout:
    """A named value, shown under a live figure in the colour of its role."""

    label: str
    value: str
    role: str
