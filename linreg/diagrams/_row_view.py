"""The row view: each equation of a system in two unknowns is a line."""

from typing import Any

import numpy as np

from linreg._data.arrays import Array
from linreg._model.embedding import NEGLIGIBLE
from linreg._scene.numbers import combination, number
from linreg._scene.scene import Scene
from linreg._scene.typeset import tex_of
from linreg._solvers.norms import length
from linreg.diagrams._labels import Labels, choose_labels
from linreg.diagrams._system import ANY_SIZE, quiet_fit, read_system

#: More lines than this fill the page.
MOST_ROWS = 1000

#: Up to this many lines are each named, and their crossings marked.
MOST_NAMED = 5


def row_view(A: Any, b: Any, *, labels: Labels = None) -> Scene:
    """Make the scene that `linreg.figures.row_view` draws."""
    matrix, target = read_system(A, b)
    count, unknowns = matrix.shape
    if unknowns != 2:
        raise ValueError(
            f"The row view has an axis for each of 2 unknowns, but A has {unknowns} "
            f"column(s); call column_view(A, b) for up to 3 rows, or else {ANY_SIZE}."
        )
    if count > MOST_ROWS:
        raise ValueError(
            f"The row view draws a line for each row, up to {MOST_ROWS}, but A has "
            f"{count}; call {ANY_SIZE}, or pass fewer rows."
        )
    model = quiet_fit(matrix, target, intercept=False)
    best, is_few, is_exact = model.coef, count <= MOST_NAMED, not model.residuals.any()
    lines = np.flatnonzero(matrix.any(axis=1))

    unknown = "b" if labels == "regression" else "x"
    defaults = {
        "x1": f"${unknown}_1$",
        "x2": f"${unknown}_2$",
        "solution": "solution" if is_exact else "least squares",
        "title": _verdict(matrix, target, is_exact, model.rank),
    }
    keys = [f"row{i + 1}" for i in range(count)] if is_few else []
    text = choose_labels(defaults, labels, *keys)
    for i, key in enumerate(keys):
        text.setdefault(key, _equation(matrix[i], target[i], text) or f"row {i + 1}")

    # Work in units that make the columns alike, so that the caller's do not matter.
    units = np.array([length(column) or 1.0 for column in matrix.T])
    normals = matrix[lines] / units
    sizes = np.hypot(*normals.T)
    normals, misses = normals / sizes[:, None], model.residuals[lines] / sizes
    nearest = misses[:, None] * normals
    crossings = _crossings(normals, misses) if is_few else np.zeros((0, 2))
    low, high = _window(nearest, crossings, length(best * units))
    scene = Scene(title=text["title"], xlabel=text["x1"], ylabel=text["x2"])
    scene.steps = [*keys, "data", "fitted"]
    scene.xlim, scene.ylim = map(tuple, (best + np.array([low, high]) / units).T)
    reach = (high - low).max()
    directions = normals[:, ::-1] * (1, -1) * reach / units
    directions[directions[:, 0] < 0] *= -1
    opacity = float(np.interp(np.log10(count), [1, 2, 3], [1, 0.4, 0.12]))
    style: dict[str, Any] = {"width": 0.75 if is_few else 0.4, "opacity": opacity}
    for row, foot, along in zip(lines, best + nearest / units, directions, strict=True):
        key = f"row{row + 1}"
        scene.line(foot, along, "data", label=text.get(key, ""), gid=key, **style)
    if model.rank < 2:
        label = "solutions" if text["solution"] == "solution" else text["solution"]
        style = {"label": label, "at": 0.4, "dashed": True, "gid": "solution"}
        scene.line(best, directions[0], "fitted", **style)
        return scene
    if not is_exact:
        scene.dots(best + crossings / units, radius=3, marker="ring", gid="crossings")
    scene.dots(best, "fitted", label=text["solution"], radius=3.8, gid="solution")
    return scene


def _verdict(matrix: Array, target: Array, is_exact: bool, rank: int) -> str:
    empty = np.flatnonzero(~matrix.any(axis=1))
    if len(empty):
        row = max(empty, key=lambda row: target[row] != 0)
        where = "nowhere" if target[row] else "everywhere"
        return f"Row {row + 1} is no line: $0 = {number(target[row])}$ holds {where}"
    if rank < 2:
        return "One line: many solutions" if is_exact else "Parallel lines: no solution"
    return "One common point" if is_exact else "No common point"


def _equation(row: Array, value: float, text: dict[str, str]) -> str:
    """Write an equation out, if that can be done briefly and without rounding."""
    symbols = [tex_of(text["x1"]), tex_of(text["x2"])]
    is_brief = all(v == float(f"{v:.2f}") and abs(v) < 100 for v in (*row, value))
    if not is_brief or not all(symbols):
        return ""
    return f"${combination(row, symbols, 4)} = {number(value, 4)}$"


def _crossings(normals: Array, misses: Array) -> Array:
    """Find where each pair of lines meets, measured from the least squares point."""
    pairs = np.column_stack(np.triu_indices(len(normals), 1))
    pairs = pairs[abs(np.linalg.det(normals[pairs])) > NEGLIGIBLE]
    return np.linalg.solve(normals[pairs], misses[pairs, None]).reshape(-1, 2)


def _window(nearest: Array, crossings: Array, reach: float) -> tuple[Array, Array]:
    """Frame the least squares point, a stretch of each line and the near crossings."""
    spread = abs(nearest).max()
    if spread <= 1e-10 * reach:
        half = np.full(2, 1.5 * reach or 4.0)
        return -half, half
    # Nearly parallel lines cross so far off that all else would shrink to a dot.
    near = crossings[abs(crossings).max(axis=1) <= 12 * spread]
    points = np.vstack([nearest, near, [0, 0]])
    low, high = points.min(axis=0), points.max(axis=0)
    span = np.maximum(high - low, 0.6 * (high - low).max())
    half = span * (0.95 if len(nearest) <= MOST_NAMED else 0.8)
    return (low + high) / 2 - half, (low + high) / 2 + half
