"""What the pictures of a vector over a column space have in common."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linreg.geometry import NEGLIGIBLE, length, unit
from linreg.primitives import Array
from linreg.scene import Scene
from linreg.text import number, round_step

ORIGIN = np.zeros(3)


class Mark(NamedTuple):
    """A point to be named, by text that keeps away from another point."""

    point: Array
    text: str
    role: str
    away: Array
    gid: str


def stage(
    columns: Sequence[Array], rank: int, fitted: Array, residual: Array, title: str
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
    scene = Scene(title=title, up=up, right=right if right.any() else basis[0])
    if rank < 2:
        scene.elev, scene.azim = 0, -90
    if rank == 2:
        scene.views = {"edge on": (0, -90), "from above": (90, -90)}
    return scene


def add_span(scene: Scene, rank: int, points: Sequence[Array], label: str = "") -> None:
    """Draw the level line or plane of a `stage`, large enough to hold `points`."""
    right, up = (unit(np.asarray(v, dtype=float)) for v in (scene.right, scene.up))
    if rank == 2:
        scene.plane(right, np.cross(up, right), points, label=label)
    elif rank == 1:
        along = np.append(np.array(points) @ right, 0)
        pad = 0.15 * np.ptp(along)
        ends = np.outer([along.min() - pad, along.max() + pad], right)
        scene.path(
            ends, "predictor", label=label, at=0.9, width=0.6, opacity=0.55, gid="span"
        )


def handy(vector: Array, text: str, reach: float) -> tuple[Array, str]:
    """Rescale an arrow that would not fit or not be seen, and say so in its label."""
    size = length(vector)
    if not size or not reach or 0.25 <= size / reach <= 1.9:
        return vector, text
    factor = round_step(0.45 * reach / size)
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
