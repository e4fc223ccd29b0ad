"""The column view of a system, and the projection that solves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg._data.arrays import Array, as_vector
from linreg._model.embedding import coordinates, length, unit
from linreg._scene.scene import Scene
from linreg._scene.text import choose_labels, combination, tex_of
from linreg.diagrams._system import quiet_fit, read_system
from linreg.diagrams._vectors import (
    ORIGIN,
    Angles,
    Mark,
    add_marks,
    add_span,
    handy,
    seen_from,
    stage,
)

#: More arrows than this cannot be told apart.
MOST_COLUMNS = 5

#: A part of the mix this many times longer than b would dwarf the picture.
_LONGEST_PART = 3.0

_ANY_SIZE = "oyd_triangle(A, b, intercept=False)"


@dataclass(frozen=True)
class _System:
    """A solved system, as vectors in three dimensions."""

    columns: Array
    target: Array
    fitted: Array
    residual: Array
    weights: Array
    rank: int
    is_flat: bool

    @property
    def symbols(self) -> dict[str, str]:
        return {f"a{j}": f"$a_{j}$" for j in range(1, len(self.columns) + 1)}


def column_view(
    A: Any,
    b: Any,
    *,
    labels: Mapping[str, str] | None = None,
    elev: float | None = None,
    azim: float | None = None,
    rescale: bool = True,
    like: Scene | None = None,
) -> Scene:
    """Make the scene that `linreg.figures.column_view` draws.

    With ``rescale=False`` every column has its true length, however unhandy. To compare
    two right-hand sides, pass one's scene as `like`: the other gets the same camera.
    """
    matrix, target = read_system(A, b)
    if len(matrix) > 3:
        instead = "projection(A, b)" if matrix.shape[1] <= 2 else _ANY_SIZE
        raise ValueError(
            f"The column view has an axis for each row, up to 3, but A has "
            f"{len(matrix)} rows; call {instead}, which draws any number exactly."
        )
    system = _solved(matrix, target)
    defaults = {"O": "$O$", **system.symbols, "b": "$b$", "plane": "", "title": ""}
    text = choose_labels(defaults, labels)
    is_off = system.residual.any()
    parts = system.weights[:, None] * system.columns
    longest = max(map(length, parts))
    is_mixed = not is_off and 1 < system.rank == len(parts)
    is_mixed &= longest <= _LONGEST_PART * length(system.target)
    if "title" not in (labels or {}):
        text["title"] = _verdict(system, text)

    scene, marks = _start(system, text, (elev, azim), rescale)
    if like is not None and system.rank == 2:
        scene.up, scene.right = like.up, like.right
        scene.elev, scene.azim = like.elev, like.azim
    if is_off and system.fitted.any():
        # Without its shadow, the eye cannot tell how far b is off the plane.
        scene.path([system.target, system.fitted], dashed=True, gid="drop")
        scene.dots(system.fitted, "guide", radius=1.8, gid="shadow")
    if is_mixed:
        for j, part in enumerate(parts, 1):
            scene.path(
                [ORIGIN, part], "predictor", dashed=True, width=0.6, gid=f"part{j}"
            )
        chains = [parts.cumsum(axis=0), parts[::-1].cumsum(axis=0)][: 4 - len(parts)]
        for chain in chains:
            scene.path(chain, dashed=True, gid="mix")
        scene.dots(parts, "predictor", radius=2, gid="parts")
    scene.arrow(ORIGIN, system.target, "data", gid="b")
    return _finish(scene, system, text, marks, list(parts) * is_mixed)


def projection(
    A: Any,
    b: Any,
    *,
    rival: Any = None,
    labels: Mapping[str, str] | None = None,
    elev: float | None = None,
    azim: float | None = None,
    rescale: bool = True,
) -> Scene:
    """Make the scene that `linreg.figures.projection` draws.

    With ``rescale=False`` every column has its true length, however unhandy.
    """
    matrix, target = read_system(A, b)
    if len(matrix) > 3 and matrix.shape[1] > 2:
        raise ValueError(
            f"A is {len(matrix)} by {matrix.shape[1]}, so its columns and b need more "
            f"than three dimensions; call {_ANY_SIZE}, which draws the triangle."
        )
    system = _solved(matrix, target)
    defaults = {
        "O": "$O$",
        **system.symbols,
        "b": "$b$",
        "fitted": r"$A\hat{x}$",
        "residual": "$e$",
        "rival": "$Ax$",
        "plane": "",
        "title": "",
    }
    text = choose_labels(defaults, labels)
    rivals = []
    if rival is not None:
        weights, _ = as_vector(rival, "rival")
        if len(weights) != len(system.columns):
            raise ValueError(
                f"rival needs one weight for each of the {len(system.columns)} "
                f"columns of A, but has {len(weights)}."
            )
        rivals = [weights @ system.columns]

    scene, marks = _start(system, text, (elev, azim), rescale)
    tip, foot = system.target, system.fitted
    for point in rivals:
        scene.path([point, foot], "rival", dashed=True, width=0.6, gid="rival-gap")
        scene.path([point, tip], "rival", gid="rival-distance")
        scene.dots(point, "rival", radius=3)
        marks.append(Mark(point, text["rival"], "rival", foot, "rival"))
    scene.polygon([ORIGIN, foot, tip], tint=0.09, gid="triangle")
    scene.arrow(ORIGIN, tip, "data", gid="b")
    scene.arrow(ORIGIN, foot, "fitted", dashed=not system.residual.any())
    if system.residual.any():
        label, on_b = text["residual"], not foot.any()
        scene.arrow(
            foot, tip, "residual", label=label, at=0.4, away=ORIGIN, dashed=on_b
        )
        scene.right_angle(foot, ORIGIN if foot.any() else marks[0].point, tip)
    above = foot + length(tip) * (unit(system.residual) - unit(foot))
    marks.append(Mark(foot, text["fitted"], "fitted", above, "fitted"))
    return _finish(scene, system, text, marks, [])


def _solved(matrix: Array, target: Array) -> _System:
    count, width = matrix.shape
    if width > MOST_COLUMNS:
        raise ValueError(
            f"Each column is an arrow, up to {MOST_COLUMNS}, but A has {width}; "
            f"call {_ANY_SIZE}, which draws any number."
        )
    if not matrix.any():
        raise ValueError("Every entry of A is zero, so its columns span nothing.")
    model = quiet_fit(matrix, target, intercept=False)
    if count > 3:
        x1, x2, *rest = coordinates(model, 0, centre=False)
        vectors = np.array([*[x1, x2][:width], *rest])
    else:
        vectors = np.vstack([matrix.T, target, model.fitted, model.residuals])
        vectors = np.pad(vectors, [(0, 0), (0, 3 - count)])
    tip, foot, residual = vectors[width:]
    foot = foot * (length(foot) > 1e-14 * length(tip))
    return _System(
        vectors[:width], tip, foot, residual, model.coef, model.rank, count < 3
    )


def _start(
    system: _System, text: Mapping[str, str], angles: Angles, rescale: bool
) -> tuple[Scene, list[Mark]]:
    """Draw the columns, and list their names."""
    reach = length(system.target) or max(map(length, system.columns))
    marks = [
        Mark(*handy(column, text[key], reach * rescale), "predictor", ORIGIN, key)
        for column, key in zip(system.columns, system.symbols, strict=True)
    ]
    tips = [mark.point for mark in marks]
    scene = stage(tips, system.rank, system.fitted, system.residual, angles)
    if system.is_flat and system.rank == 2:
        # Two rows make an ordinary flat picture, to be seen the usual way up.
        scene.up, scene.right = (0, 0, 1), (1, 0, 0)
        scene.elev, scene.azim = seen_from(angles, 90, -90)
    for mark in marks:
        scene.arrow(ORIGIN, mark.point, "predictor", gid=mark.gid)
    return scene, sorted(marks, key=lambda mark: not mark.point.any())


def _finish(
    scene: Scene,
    system: _System,
    text: Mapping[str, str],
    marks: list[Mark],
    extra: list[Array],
) -> Scene:
    """Add the names, and the span under them and the `extra` points."""
    points = [mark.point for mark in marks]
    scene.title = text["title"]
    scene.dots(ORIGIN, gid="O")
    origin = Mark(ORIGIN, text["O"], "data", np.mean([system.target, *points], 0), "O")
    target = Mark(system.target, text["b"], "data", ORIGIN, "b")
    add_marks(scene, [origin, target, *marks])
    add_span(scene, system.rank, [*points, system.fitted, *extra], text["plane"])
    return scene


def _verdict(system: _System, text: Mapping[str, str]) -> str:
    b = text["b"].replace("\n", " ")
    span = ["", "line", "plane", "space"][system.rank]
    if system.residual.any():
        return f"{b} is off the {span}: no solution"
    if system.rank < len(system.columns):
        return f"{b} is in the {span}: many solutions"
    symbols = [tex_of(text[key]) for key in system.symbols]
    if not tex_of(b) or not all(symbols):
        return f"{b} is in the {span}: one solution"
    terms = list(zip(system.weights, symbols, strict=True))
    return f"${tex_of(b)} = {combination(terms)}$"
