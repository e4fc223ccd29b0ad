"""Where the points of a scene land on the screen."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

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

    def visible(self, *paths: Path | Text) -> tuple[Array, Array, NDArray[np.intp]]:
        """Cut paths to the window: each segment's start and end, and whose it is."""
        owners = np.repeat(np.arange(len(paths)), [len(p.points[1:]) for p in paths])
        starts = np.concatenate([path.points[:-1] for path in paths])
        ends = np.concatenate([path.points[1:] for path in paths])
        origin = self.screen(starts)
        step = self.screen(ends) - origin
        with np.errstate(divide="ignore", invalid="ignore"):
            walls = np.array([-origin / step, (self.size - origin) / step])
            # A segment along a wall gives 0/0 there, which fmax and fmin pass over.
            enter = np.fmax.reduce(walls.min(axis=0), axis=1)
            leave = np.fmin.reduce(walls.max(axis=0), axis=1)
        beyond = np.where([path.endless for path in paths], np.inf, 0)[owners]
        enter, leave = np.maximum(enter, -beyond), np.minimum(leave, 1 + beyond)
        seen = enter < leave
        start, span = starts[seen], (ends - starts)[seen]
        first, last = start + enter[seen, None] * span, start + leave[seen, None] * span
        return first, last, owners[seen]

    def drawn(self, path: Path | Text) -> Array:
        """Give the points to join for a path, ending an endless one at the edges."""
        return np.vstack(self.visible(path)[:2]) if path.endless else path.points
