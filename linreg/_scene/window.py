"""Where the points of a scene land on the screen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg._data.arrays import Array
from linreg._scene.primitives import Path, Text


@dataclass(frozen=True, eq=False)
class Window:
    """A window on a scene.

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

    def screen(self, points: Array) -> Array:
        """Find the screen positions of a scene's points."""
        flat = points @ self.projection.T
        return (flat - self.low) / (self.high - self.low) * self.size

    def data(self, positions: Array) -> Array:
        """Find the data coordinates of screen positions."""
        return self.low + positions / self.size * (self.high - self.low)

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

    def drawn(self, path: Path) -> Array:
        """Give the points to join for a path, ending an endless one at the edges."""
        return np.vstack(self.visible(path)) if path.endless else path.points
