"""Where a drawing has lines and dots, so that labels can keep off them."""

from typing import Any

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.primitives import Dots, Path
from linreg._scene.roles import ARROWHEAD, HANDLE_RADIUS, ROLES
from linreg._scene.scene import Scene
from linreg._scene.window import Window

_ROUND = np.radians(np.arange(-180, 180, 15))
_HANDLE_RING = (HANDLE_RADIUS - 1) * np.column_stack([np.cos(_ROUND), np.sin(_ROUND)])
_CROSS = np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])


class OccupancyGrid:
    """How much is drawn in any box of a window, from a summed-area table."""

    def __init__(self, scene: Scene, window: Window) -> None:
        self.cell = max(1.5, window.size.max() / 300)
        self.shape = (window.size / self.cell).astype(int) + 2
        grid = np.zeros(self.shape)

        def add(spots: Array, weight: Any) -> None:
            np.add.at(grid, self._cell(spots.reshape(-1, 2) + self.cell), weight)

        for dots in (item for item in scene.items if isinstance(item, Dots)):
            centres = window.screen(dots.points)[:, None]
            add(centres + (dots.radius + 1.5) * _CROSS, 2.0 * dots.opacity)
        for handle in scene.handles:
            add(window.screen(handle.point) + _HANDLE_RING, 1.1)
        if paths := [item for item in scene.items if isinstance(item, Path)]:
            spots, owners = _sample(paths, window)
            weights = [
                min(p.width * ROLES[p.role].width, 1.6) * p.opacity for p in paths
            ]
            # Even the edge of a tint is better not straddled.
            add(spots, np.maximum(weights, 0.06)[owners])
            for index, path in enumerate(paths):
                if path.head and len(own := spots[owners == index]):
                    head = own[max(int(path.head * len(own)) - 3, 0)]
                    add(head + ARROWHEAD[1] * _CROSS, 1.5)
        self.sums = grid.cumsum(axis=0).cumsum(axis=1)

    def under(self, low: Array, high: Array) -> Any:
        """Add up what is drawn in some boxes, given their corners on the screen."""
        (x0, y0), (x1, y1) = (self._cell(p + self.cell / 2) for p in (low, high))
        sums = self.sums
        return np.maximum(sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0], 0)

    def _cell(self, positions: Array) -> tuple[Any, ...]:
        cells = np.minimum(np.maximum(positions / self.cell, 0), self.shape - 1)
        return tuple(cells.astype(int).T)


def _sample(paths: list[Path], window: Window) -> tuple[Array, Any]:
    """Give screen positions 2 points apart along all paths, and the path of each."""
    first, last, owners = window.visible(*paths)
    starts, steps = window.screen(first), window.screen(last) - window.screen(first)
    counts = (np.hypot(*steps.T) / 2).astype(int) + 1
    piece = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(len(piece)) - (counts.cumsum() - counts)[piece]
    spots = starts[piece] + ((rank + 0.5) / counts[piece])[:, None] * steps[piece]
    return spots, owners[piece]
