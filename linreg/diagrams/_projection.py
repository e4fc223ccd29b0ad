"""The projection of b on the columns' span, and the right angle there."""

from typing import Any

from linreg._data.arrays import as_vector
from linreg._model.embedding import length, unit
from linreg._scene.scene import Scene
from linreg.diagrams._labels import Labels, choose_labels
from linreg.diagrams._system import ANY_SIZE, System, read_system
from linreg.diagrams._vectors import ORIGIN, NamedPoint, add_residual, aim

_LABELS = {"fitted": r"$A\hat{x}$", "residual": "$e$", "rival": "$Ax$"}


def projection(
    A: Any,
    b: Any,
    *,
    rival: Any = None,
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Scene:
    """Make the scene that `linreg.figures.projection` draws."""
    matrix, target = read_system(A, b)
    if len(matrix) > 3 and matrix.shape[1] > 2:
        raise ValueError(
            f"A is {len(matrix)} by {matrix.shape[1]}, so its columns and b need more "
            f"than three dimensions; call {ANY_SIZE}, which draws the triangle."
        )
    system = System(matrix, target)
    text = choose_labels(system.labels | _LABELS, labels)
    scene, names = system.start(text)
    aim(scene, elev, azim)
    tip, foot = system.b, system.fitted
    if rival is not None:
        weights = as_vector(rival, "rival")
        if len(weights) != len(system.columns):
            raise ValueError(
                f"rival needs one weight for each of the {len(system.columns)} "
                f"columns of A, but has {len(weights)}."
            )
        point = weights @ system.columns
        scene.path([point, foot], "rival", dashed=True, width=0.6, gid="rival-gap")
        scene.path([point, tip], "rival", gid="rival-distance")
        scene.dots(point, "rival", radius=3)
        names.append(NamedPoint(point, text["rival"], "rival", foot, "rival"))
    scene.polygon([ORIGIN, foot, tip], tint=0.09, gid="triangle")
    scene.arrow(ORIGIN, tip, "data", gid="b")
    scene.arrow(ORIGIN, foot, "fitted", dashed=not system.residual.any())
    if system.residual.any():
        add_residual(
            scene, foot, tip, max(system.columns, key=length), text["residual"]
        )
    above = foot + length(tip) * (unit(system.residual) - unit(foot))
    names.append(NamedPoint(foot, text["fitted"], "fitted", above, "fitted"))
    return system.finish(scene, text, names)
