"""Where the points of a scene land on the screen."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg._data.arrays import Array
from linreg._scene.primitives import Path, Text


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a scene that shows, and its size on the screen.

    Screen positions are in points at a base font size of 10, measured right and up
    from the lower left corner of the window.

    Attributes
    ----------
    projection : ndarray
        Two rows, which take a scene's point to the Axes' data coordinates.
    low, high : ndarray
        The data coordinates of the lower left and upper right corners.
    size : ndarray
        The width and height on the screen.
    """

    projection: Array
    low: Array
    high: Array
    size: Array

    @cached_property
    def span(self) -> Array:
        """The width and height in data coordinates."""
        return self.high - self.low

    def around(self, middle: Array, half: Array) -> "Window":
        """Move the limits to lie `half` on each side of `middle`."""
        return replace(self, low=middle - half, high=middle + half)

    def divided(self, units: Array) -> "Window":
        """Give the same view, with its data coordinates counted in other units."""
        limits = self.low / units, self.high / units
        return Window(self.projection / units[:, None], *limits, self.size)

    def screen(self, points: Array) -> Array:
        """Find the screen positions of a scene's points."""
        # Numpy is several times as quick on long columns as on rows of two.
        return ((self.projection @ points.T).T - self.low) / self.span * self.size

    def data(self, positions: Array) -> Array:
        """Find the data coordinates of screen positions."""
        return self.low + positions / self.size * self.span

    def visible(self, item: Path | Text) -> tuple[Array, Array]:
        """Cut a path to the window: its segments' starts and ends, in the scene."""
        return self.cut(item.points[:-1], item.points[1:], item.endless)[:2]

    def cut(
        self, starts: Array, ends: Array, endless: ArrayLike
    ) -> tuple[Array, Array, NDArray[np.bool_]]:
        """Cut segments to the window: their starts and ends, and which are seen."""
        origin = self.screen(starts)
        step = self.screen(ends) - origin
        with np.errstate(divide="ignore", invalid="ignore"):
            walls = np.array([-origin / step, (self.size - origin) / step])
            # A segment along a wall gives 0/0 there, which fmax and fmin pass over.
            enter = np.fmax.reduce(walls.min(axis=0), axis=1)
            leave = np.fmin.reduce(walls.max(axis=0), axis=1)
        beyond = np.where(endless, np.inf, 0)
        enter, leave = np.maximum(enter, -beyond), np.minimum(leave, 1 + beyond)
        seen = enter < leave
        first, span = starts[seen], (ends - starts)[seen]
        return first + enter[seen, None] * span, first + leave[seen, None] * span, seen

    def drawn(self, path: Path | Text) -> Array:
        """Give the points to join for a path, ending an endless one at the edges."""
        return np.vstack(self.visible(path)) if path.endless else path.points
