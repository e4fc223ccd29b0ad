"""Orthographic cameras, and the choice of one that hides nothing."""

from dataclasses import dataclass
from numbers import Real
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from linreg._data.arrays import Array
from linreg._scene.primitives import Path
from linreg._scene.scene import Scene
from linreg._solvers.norms import length, unit


@dataclass(frozen=True, eq=False)
class Camera:
    """A direction to look from.

    Attributes
    ----------
    basis : ndarray
        A rotation whose rows are the scene's right, depth and up directions.
    elev, azim : float
        Height and bearing in that basis, in degrees, as matplotlib counts them.
    """

    basis: Array
    elev: float
    azim: float

    @property
    def projection(self) -> Array:
        """The screen's right and up directions, as rows, in the scene."""
        return screen_axes(self.elev, self.azim) @ self.basis


def screen_axes(elev: ArrayLike, azim: ArrayLike) -> Array:
    """Give the screen's right and up directions, for one camera or many."""
    e, a = np.radians(elev), np.radians(azim)
    right = [-np.sin(a), np.cos(a), np.zeros_like(a)]
    up = [-np.sin(e) * np.cos(a), -np.sin(e) * np.sin(a), np.cos(e)]
    return np.moveaxis(np.array([right, up]), (0, 1), (-2, -1))


def choose_camera(scene: Scene) -> Camera:
    """Fill in whichever of its camera angles a 3-D scene leaves open."""
    for name, angle in ("elev", scene.elev), ("azim", scene.azim):
        if angle is not None and not (isinstance(angle, Real) and np.isfinite(angle)):
            raise ValueError(
                f"{name} must be a finite angle in degrees, not {angle!r}."
            )
    basis = _upright(scene)
    elevs = np.arange(14, 47, 4) if scene.elev is None else [scene.elev]
    azims = np.arange(-178, 0, 4) if scene.azim is None else [scene.azim]
    elev, azim = (grid.ravel() for grid in np.meshgrid(elevs, azims))
    # A little from above and a little to one side reads best as depth.
    cost = ((elev - 24) / 16) ** 2 + ((abs(azim + 90) - 12) / 34) ** 2
    cost += 0.05 * (azim < -90)
    cameras, usual = screen_axes(elev, azim) @ basis, cost.argsort()[:20]
    # What is hidden only adds to that cost, so the worst-placed need not be tried.
    tried = np.flatnonzero(cost <= min(cost[usual] + _hidden(scene, cameras[usual])))
    best = tried[np.argmin(cost[tried] + _hidden(scene, cameras[tried]))]
    return Camera(basis, float(elev[best]), float(azim[best]))


def _upright(scene: Scene) -> Array:
    up = unit(np.asarray([0, 0, 1] if scene.up is None else scene.up, dtype=float))
    if up.shape != (3,) or not up.any():
        raise ValueError(f"up must be a 3-vector that is not zero, not {scene.up}.")
    wishes = [] if scene.right is None else [unit(np.asarray(scene.right, dtype=float))]
    level = (wish - (wish @ up) * up for wish in [*wishes, *np.eye(3)])
    right = unit(next(vector for vector in level if length(vector) > 1e-6))
    return np.array([right, np.cross(up, right), up])


def _hidden(scene: Scene, cameras: Array) -> Array:
    """Score how much each camera shortens lines, lays them together or wastes room."""
    lines = [
        item
        for item in scene.items
        if isinstance(item, Path)
        and len(item.points) == 2
        and np.ptp(item.points, 0).max() > 1e-12 * abs(item.points).max()
    ][:16]
    if not lines:
        return np.zeros(len(cameras))
    ends = np.array([line.points for line in lines])
    ends /= abs(ends).max()
    weight = np.array([1.0 if line.head else 0.3 for line in lines])
    steps = ends[:, 1] - ends[:, 0]
    sizes = np.linalg.norm(steps, axis=1)
    seen = np.einsum("cij,sj->csi", cameras, steps / sizes[:, None])
    kept = np.linalg.norm(seen, axis=2)
    cost = 12 * np.maximum(0.62 - kept, 0) ** 2 @ weight

    # A drawing as wide as it is high, or a little wider, fills its panel best.
    wide, high = np.ptp(ends.reshape(-1, 3) @ cameras.mT, axis=1).T + 0.2
    cost += 2.5 * np.log(wide / high / 1.2) ** 2

    # Points along each line should stay as clear of every other line as they are.
    probes = ends[:, :1] + np.array([0.35, 1.0])[:, None] * steps[:, None]
    offsets = probes[:, :, None] - ends[:, 0]
    room = np.minimum(0.6 * _distance(offsets, steps), 0.14 * sizes.max())
    flat_offsets = (offsets.reshape(-1, 3) @ cameras.mT).reshape(-1, *room.shape, 2)
    shown = _distance(flat_offsets, (seen * sizes[:, None])[:, None, None])
    lost = np.maximum(room - shown, 0) / (room + 0.02 * sizes.max())
    return cast(Array, cost + 3 * (lost**2).sum(axis=2) @ weight @ weight)


def _distance(offsets: Array, steps: Array) -> Array:
    """Measure from points to the segments that run from the origin along `steps`."""
    along = np.einsum("...i,...i", offsets, steps) / ((steps**2).sum(axis=-1) + 1e-300)
    gap = offsets - np.clip(along, 0, 1)[..., None] * steps
    return cast(Array, np.sqrt(np.einsum("...i,...i", gap, gap)))
