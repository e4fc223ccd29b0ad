"""The column view of a system, which asks whether b is a mix of the columns."""

from typing import Any

from linreg._scene.numbers import combination
from linreg._scene.scene import Scene
from linreg._scene.typeset import tex_of
from linreg._solvers.norms import length
from linreg.diagrams._labels import Labels, choose_labels
from linreg.diagrams._system import ANY_SIZE, System, read_system
from linreg.diagrams._vectors import ORIGIN, add_part, aim

#: A part of the mix this many times longer than b would dwarf the picture.
_LONGEST_PART = 3.0


def column_view(
    A: Any,
    b: Any,
    *,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
    like: Scene | None = None,
) -> Scene:
    """Make the scene that `linreg.figures.column_view` draws.

    To compare two right-hand sides, pass one's scene as `like`: the other gets the same
    camera.
    """
    matrix, target = read_system(A, b)
    if len(matrix) > 3:
        instead = "projection(A, b)" if matrix.shape[1] <= 2 else ANY_SIZE
        raise ValueError(
            f"The column view has an axis for each row, up to 3, but A has "
            f"{len(matrix)} rows; call {instead}, which draws any number exactly."
        )
    system = System(matrix, target, is_regression=labels == "regression")
    text = choose_labels(system.labels, labels, "title")
    text.setdefault("title", _verdict(system, text))
    scene = system.start(text, system.b)
    aim(scene, elev, azim)
    if like is not None and system.fit.rank == 2:
        scene.up, scene.right = like.up, like.right
        aim(scene, like.elev, like.azim)

    parts = system.fit.coef[:, None] * system.columns
    is_mixed = not system.residual.any() and 1 < system.fit.rank == len(parts)
    if is_mixed and max(map(length, parts)) <= _LONGEST_PART * length(system.b):
        for j, part in enumerate(parts, 1):
            add_part(scene, part, f"part{j}")
        for order in [parts, parts[::-1]] if len(parts) == 2 else [parts]:
            scene.path(order.cumsum(axis=0), dashed=True, gid="mix")
        scene.dots(parts, "predictor", radius=2, gid="parts")
    elif system.residual.any() and system.fitted.any():
        # Without its shadow, the eye cannot tell how far b is off the plane.
        scene.path([system.b, system.fitted], dashed=True, gid="drop")
        scene.dots(system.fitted, "guide", radius=1.8, gid="shadow")
    scene.arrow(ORIGIN, system.b, "data", gid="b")
    return system.finish(scene, text)


def _verdict(system: System, text: dict[str, str]) -> str:
    b = text["b"].replace("\n", " ")
    span = ["", "line", "plane", "space"][system.fit.rank]
    if system.residual.any():
        return f"{b} is off the {span}: no solution"
    if system.fit.rank < len(system.columns):
        return f"{b} is in the {span}: many solutions"
    symbols = [tex_of(text[key]) for key in system.symbols]
    if not tex_of(b) or not all(symbols):
        return f"{b} is in the {span}: one solution"
    return f"${tex_of(b)} = {combination(system.fit.coef, symbols)}$"
