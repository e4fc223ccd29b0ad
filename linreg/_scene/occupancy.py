"""Where a drawing has ink, so that labels can keep off it."""

from typing import Any, cast

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.primitives import Dots, Path
from linreg._scene.roles import ARROWHEAD, HANDLE_RADIUS, ROLES
from linreg._scene.scene import Scene
from linreg._scene.window import Window

_ROUND = np.radians(np.arange(-180, 180, 15))
_HANDLE_RING = (HANDLE_RADIUS - 1) * np.column_stack([np.cos(_ROUND), np.sin(_ROUND)])


class OccupancyGrid:
    """How much ink lies in any box of a view, from a table of running sums."""

    def __init__(self, scene: Scene, view: Window) -> None:
        self.cell = max(1.5, view.size.max() / 300)
        self.shape = (view.size / self.cell).astype(int) + 2
        marks = [
            (_blot(view.screen(item.points), item.radius + 1.5), 2.0 * item.opacity)
            for item in scene.items
            if isinstance(item, Dots)
        ]
        marks += [(view.screen(h.point) + _HANDLE_RING, 1.1) for h in scene.handles]
        if paths := [item for item in scene.items if isinstance(item, Path)]:
            marks += _strokes(paths, view)
        spots = np.vstack([np.zeros((0, 2)), *(spot for spot, _ in marks)])
        weights = np.concatenate([[], *(np.full(len(spot), w) for spot, w in marks)])
        cells = np.ravel_multi_index(
            tuple(self._cell(spots + self.cell).T), tuple(self.shape)
        )
        grid = np.bincount(cells, weights, self.shape.prod()).reshape(self.shape)
        self.sums = grid.cumsum(axis=0).cumsum(axis=1)

    def under(self, low: Array, high: Array) -> Array:
        """Add up the ink in boxes, given their corners on the screen."""
        (x0, y0), (x1, y1) = (self._cell(p + self.cell / 2).T for p in (low, high))
        sums = self.sums
        total = sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0]
        return cast(Array, np.maximum(total, 0))

    def _cell(self, positions: Array) -> Array:
        cells = np.maximum(positions / self.cell, 0)
        return cast(Array, np.minimum(cells, self.shape - 1).astype(int))


def _strokes(paths: list[Path], view: Window) -> list[tuple[Array, Any]]:
    """Sample the ink of all paths at once: screen positions, and their weights."""
    owners = np.repeat(np.arange(len(paths)), [len(p.points[1:]) for p in paths])
    first, last, seen = view.cut(
        np.concatenate([path.points[:-1] for path in paths]),
        np.concatenate([path.points[1:] for path in paths]),
        np.array([path.endless for path in paths])[owners],
    )
    starts, steps = view.screen(first), view.screen(last) - view.screen(first)
    counts = (np.hypot(*steps.T) / 2).astype(int) + 1
    piece = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(len(piece)) - (counts.cumsum() - counts)[piece]
    spots = starts[piece] + ((rank + 0.5) / counts[piece])[:, None] * steps[piece]
    owners = owners[seen][piece]
    weights = [min(p.width * ROLES[p.role].width, 1.6) * p.opacity for p in paths]
    # Even the edge of a tint is better not straddled.
    marks: list[tuple[Array, Any]] = [(spots, np.maximum(weights, 0.06)[owners])]
    for index, path in enumerate(paths):
        if path.head and len(own := spots[owners == index]):
            head = own[max(int(path.head * len(own)) - 3, 0)]
            marks.append((_blot(head[None], ARROWHEAD[1]), 1.5))
    return marks


def _blot(centres: Array, radius: float) -> Array:
    cross = radius * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
    return np.reshape(centres[:, None] + cross, (-1, 2))
