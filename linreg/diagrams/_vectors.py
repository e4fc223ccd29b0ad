"""What the pictures of a vector over a column space have in common."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linreg._data.arrays import Array
from linreg._model.embedding import NEGLIGIBLE, length, unit
from linreg._scene.camera import choose_camera
from linreg._scene.scene import Scene
from linreg._scene.text import number, round_step

ORIGIN = np.zeros(3)

#: The elev and azim that a caller asked for, if any.
Angles = tuple[float | None, float | None]


class Mark(NamedTuple):
    """A point to be named, by text that keeps away from another point."""

    point: Array
    text: str
    role: str
    away: Array
    gid: str


def stage(
    columns: Sequence[Array], rank: int, fitted: Array, residual: Array, angles: Angles
) -> Scene:
    """Start a scene in which the columns' span lies level, with the residual above.

    Where everything lies in one upright plane, it is seen face on, in true shape.
    """
    directions = np.array([unit(column) for column in columns])
    basis = np.linalg.svd(directions)[2]
    right = fitted if fitted.any() else directions.sum(axis=0)
    if residual.any():
        up = residual
    elif rank == 2:
        up = basis[2] * np.copysign(1, basis[2] @ np.cross(*directions[:2]))
    else:
        up = basis[2] if rank < 2 else np.array([0.0, 0, 1])
    scene = Scene(up=up, right=right if right.any() else basis[0])
    scene.elev, scene.azim = angles if rank > 1 else seen_from(angles, 0, -90)
    if rank == 2:
        scene.views = {"edge on": (0, -90), "from above": (90, -90)}
    return scene


def seen_from(angles: Angles, elev: float, azim: float) -> Angles:
    """Fill in the camera angles that the caller left open."""
    return (
        elev if angles[0] is None else angles[0],
        azim if angles[1] is None else angles[1],
    )


def add_span(scene: Scene, rank: int, points: Sequence[Array], label: str = "") -> None:
    """Finish a `stage`: settle its camera, and lay its line or plane under `points`."""
    camera, drawn = choose_camera(scene), len(scene.items)
    scene.elev, scene.azim = camera.elev, camera.azim
    right, _, up = camera.basis
    if rank == 2:
        # Two edges are level on the page; the others lean whichever way is snugger.
        level = camera.projection[0]
        back = np.cross(up, level)
        lean = 0.62 * np.sin(np.radians(camera.elev)) * (abs(camera.elev) < 90)
        held = np.array([ORIGIN, *points])
        lean = min(lean, -lean, key=lambda s: np.ptp(held @ (level - s * back)))
        scene.plane(level, back + lean * level, held, label=label)
    elif rank == 1:
        along = np.append(np.array(points) @ right, 0)
        pad = 0.15 * np.ptp(along)
        ends = np.outer([along.min() - pad, along.max() + pad], right)
        scene.path(
            ends, "predictor", label=label, at=0.9, width=0.6, opacity=0.55, gid="span"
        )

    scene.items = scene.items[drawn:] + scene.items[:drawn]


def handy(
    vector: Array, text: str, reach: float, part: Array = ORIGIN, longest: float = 1.9
) -> tuple[Array, str]:
    """Rescale an arrow that would not fit or not be seen, and say so in its label.

    It is compared with the length `reach`, and drawn to pass the point `part` on it.
    """
    size = length(vector)
    if not size or not reach or 0.3 <= size / reach <= longest:
        return vector, text
    passed = float(unit(vector) @ part) / reach
    wanted = 1.18 * passed if 0.35 < passed < 1.1 else 0.45
    # The roundest factor that does not overshoot by much.
    least = wanted * reach / size
    factor = round_step(least)
    if factor / least * wanted > max(0.8, 1.25 * wanted):
        factor = round_step(least, (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8))
    if factor == 1:
        return vector, text
    symbol, newline, name = text.partition("\n")
    times = r"\,$" if symbol.startswith("$") else r"\times$ "
    scaled = f"${number(factor)}{times}{symbol}".replace("$$", "")
    return factor * vector, (scaled + newline + name) if text else ""


def add_marks(scene: Scene, marks: Sequence[Mark]) -> None:
    """Name points; those that coincide share one label, such as "Y = D"."""
    near = NEGLIGIBLE * 1e3 * max(length(mark.point) for mark in marks)
    groups: list[list[Mark]] = []
    for mark in (mark for mark in marks if mark.text):
        twins = (g for g in groups if length(g[0].point - mark.point) <= near)
        if (group := next(twins, None)) is None:
            groups.append([mark])
        else:
            group.append(mark)
    for group in groups:
        lines = [mark.text.split("\n") for mark in group]
        symbols = " = ".join(own[0] for own in lines).replace("$ = $", " = ")
        text = "\n".join([symbols, *(name for own in lines for name in own[1:])])
        first = group[0]
        scene.label(first.point, text, first.role, away=first.away, gid=first.gid)
