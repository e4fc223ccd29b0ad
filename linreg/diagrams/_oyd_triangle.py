"""The triangle OYD: any regression, drawn exactly in three dimensions."""

import math
from typing import Any

import numpy as np

from linreg._data.arrays import Array
from linreg._model.embedding import Embedding, embed, find_focus, length, unit
from linreg._model.fit import Fit
from linreg._scene.scene import Scene
from linreg._scene.typeset import literal
from linreg.diagrams import _vectors
from linreg.diagrams._labels import Labels, choose_labels
from linreg.diagrams._system import quiet_fit
from linreg.diagrams._vectors import ORIGIN, NamedPoint

#: A corner of the parallelogram this many times further out than Y is pointed to.
_FURTHEST = 1.8


def oyd_triangle(
    X: Any,
    y: Any = None,
    *,
    intercept: bool = True,
    focus: int | str = 0,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Scene:
    """Make the scene that `linreg.figures.oyd_triangle` draws, or that of a `Fit`."""
    model = X if isinstance(X, Fit) else quiet_fit(X, y, intercept=intercept)
    _, columns, others, slope = find_focus(model, focus)
    count = 1 + len(others)
    vectors = embed(model, focus=focus)
    x1, x2, tip, foot, residual = vectors
    if not tip.any():
        kind = "the same" if model.centred else "zero"
        raise ValueError(
            f"Every value of y is {kind}, so its vector has no length and there is no "
            "triangle; call scatter(x, y) to see the data."
        )
    text = choose_labels(_default_labels(model, columns[0], others, vectors), labels)
    rank = int(x1.any() and x2[1] != 0) + int(x1.any() or x2.any())
    slopes = model.coef[model.intercept :]
    # Unless the two directions differ, the fit has no one way to split between them.
    parts = [slope * x1, slopes[others[0]] * x2 if count == 2 else x2]
    parts = parts if rank == 2 else [foot] * (count == 1)
    is_near = all(length(part) <= _FURTHEST * length(tip) for part in parts)

    scene = _vectors.level_scene([x1, x2], rank, foot, residual)
    _vectors.aim(scene, elev, azim)
    scene.title = text["title"]
    scene.polygon([ORIGIN, foot, tip], tint=0.1, gid="triangle")
    predictors, longest = [], 1.5 if is_near else 0.6
    passed = [*parts * is_near, ORIGIN, ORIGIN]
    for vector, key, part in zip((x1, x2)[:count], ("x1", "x2"), passed, strict=False):
        end, name = _vectors.rescaled(vector, text[key], length(tip), part, longest)
        scene.arrow(ORIGIN, end, "predictor", gid=key)
        predictors.append(NamedPoint(end, name, "predictor", ORIGIN, key))
    corners = [
        _add_corner(scene, part, vectors, text[key], key, is_near)
        for part, key in zip(parts, "AB", strict=False)
    ]

    has_sides = foot.any() and residual.any()
    if not residual.any() and text["y"] and text["fitted"]:
        text["y"] = f"{text['y']} = {text['fitted']}"
    scene.arrow(ORIGIN, tip, "data", label=text["y"], at=0.55, away=foot, gid="y")
    scene.arrow(ORIGIN, foot, "fitted", dashed=not has_sides)
    if has_sides:
        # A side too short to slide along is named as a point, from any direction.
        side = [ORIGIN, foot] if length(foot) > 0.1 * length(tip) else [foot / 2]
        scene.label(side, text["fitted"], "fitted", at=0.6, away=tip)
    if residual.any():
        _vectors.add_residual(
            scene, foot, tip, max(x1, x2, key=length), text["residual"]
        )
        scene.arc(ORIGIN, foot, tip, label=text["theta"], gid="theta")
    scene.dots(ORIGIN, gid="O")
    # Y goes above and D below, however short e is, which leaves its side free.
    rise, run = unit(residual) * length(tip), unit(foot) * length(tip)
    vertices = [
        NamedPoint(ORIGIN, text["O"], "data", (foot + tip) / 3, "O"),
        NamedPoint(tip, text["Y"], "data", tip - rise - 0.3 * run, "Y"),
        NamedPoint(foot, text["D"], "data", foot + rise - 0.6 * run, "D"),
    ]
    _vectors.name_points(scene, [*vertices, *corners, *predictors])
    _vectors.add_span(scene, rank, [foot, *(n.point for n in corners + predictors)])
    return scene


def _add_corner(
    scene: Scene, corner: Array, vectors: Embedding, text: str, gid: str, is_near: bool
) -> NamedPoint:
    """Reach a corner from O and from D, or set off towards one that is far out."""
    tip, foot = vectors.y, vectors.fitted
    if not is_near:
        corner = unit(corner) * length(tip) * (1.25 if unit(corner) @ tip > 0 else 0.7)
    scene.path([ORIGIN, corner], "predictor", dashed=True, width=0.6, gid=f"O{gid}")
    if not is_near:
        return NamedPoint(corner, text and f"on to {text}", "predictor", ORIGIN, gid)
    scene.path([foot, corner], dashed=True, gid=f"D{gid}")
    scene.dots(corner, "predictor", radius=2.2, gid=gid)
    return NamedPoint(corner, text, "predictor", foot / 2, gid)


def _default_labels(
    model: Fit, index: int, rest: list[int], vectors: Embedding
) -> dict[str, str]:
    first, *names = (model.names[model.intercept + j] for j in [index, *rest])
    others = f"{len(names)} others"
    second = others if len(names) != 1 else literal(names[0]) * model.named
    # Unnamed columns need telling apart only when X₁ is not the first of them.
    if index and not model.named:
        first, second = f"column {index}", others if len(names) > 1 else "column 0"
    first = literal(first) if model.named or index else ""
    return {
        **{point: f"${point}$" for point in "ODAB"},
        "Y": f"$Y$\n{literal(model.response or '')}".strip(),
        "x1": f"$X_1$\n{first}".strip(),
        "x2": f"$X_2$\n{second}".strip(),
        "y": "$y$",
        "fitted": r"$\hat{y}$",
        "residual": "$e$",
        "theta": r"$\theta$",
        "title": _title(model, length(vectors.fitted), length(vectors.residual)),
    }


def _title(model: Fit, adjacent: float, opposite: float) -> str:
    degrees = math.degrees(math.atan2(opposite, adjacent))
    cos2 = (adjacent / math.hypot(adjacent, opposite)) ** 2
    angle, r2 = precise(degrees, 90, 1), precise(cos2, 1, 3)
    uncentred = "" if model.centred else " (uncentred)"
    return rf"$\theta$ = {angle}°,   $R^2 = \cos^2\theta$ = {r2}{uncentred}"


def precise(value: float, top: float, decimals: int) -> str:
    """Write a value with enough decimals not to be mistaken for 0 or `top`."""
    gap = min(value, top - value)
    if gap <= 0:
        return f"{value:g}"
    return f"{value:.{int(np.clip(math.ceil(-math.log10(gap)), decimals, 10))}f}"
