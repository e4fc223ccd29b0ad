"""The projection of b on the columns' span, and the right angle there."""

from typing import Any

import numpy as np

from linreg._data.arrays import Array, as_vector
from linreg._model.models import as_fit
from linreg._scene.scene import Scene
from linreg._solvers.norms import length, unit
from linreg.diagrams._labels import Labels, as_text, choose_labels, named
from linreg.diagrams._scaling import Stretch, stretch_factor
from linreg.diagrams._system import ANY_SIZE, System, read_system
from linreg.diagrams._vectors import ORIGIN, add_projection, aim

_LABELS = {"fitted": r"$A\hat{x}$", "residual": "$e$", "rival": "$Ax$"}
_REGRESSION = {"fitted": r"$\hat{y} = Xb$", "residual": "$e$", "rival": "$Xc$"}


def projection(
    A: Any,
    b: Any = None,
    *,
    rival: Any = None,
    stretch: Stretch = "auto",
    labels: Labels = None,
    elev: float | None = None,
    azim: float | None = None,
) -> Scene:
    """Make the scene that `linreg.figures.projection` draws."""
    matrix, target, given = _design(A) if b is None else (*read_system(A, b), {})
    if len(matrix) > 3 and matrix.shape[1] > 2:
        instead = "oyd_triangle(model)" if b is None else ANY_SIZE
        raise ValueError(
            f"A is {len(matrix)} by {matrix.shape[1]}, so its columns and b need more "
            f"than three dimensions; call {instead}, which draws the triangle."
        )
    is_regression = labels == "regression" or b is None
    system = System(matrix, target, is_regression=is_regression)
    own = _REGRESSION if is_regression else _LABELS
    text = choose_labels(system.labels | {"title": ""} | own | given, labels)
    factor = stretch_factor(stretch, length(system.fitted), length(system.residual))
    system.b = system.b + (factor - 1) * system.residual
    scene = system.start(text, system.fitted, factor)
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
        scene.dots(point, "rival", label=text["rival"], away=foot, radius=3)
    scene.arrow(ORIGIN, tip, "data", gid="b")
    add_projection(scene, foot, tip, [*system.columns], text["residual"])
    above = foot + length(tip) * (unit(system.residual) - unit(foot))
    scene.label(foot, text["fitted"], "fitted", away=above)
    return system.finish(scene, text)


def _design(given: Any) -> tuple[Array, Array, dict[str, str]]:
    """Give a model's columns and response, each row times √w, and their labels."""
    model = as_fit(given)
    names = [r"$\mathbf{1}$"] if model.intercept else []
    for j, name in enumerate(model.names[model.intercept :], 1):
        names.append(named(f"$x_{j}$", as_text(name) if model.named else ""))
    labels = {f"a{j}": name for j, name in enumerate(names, 1)}
    labels["b"] = named("$y$", as_text(model.response))
    ones = [np.ones(len(model.y))] if model.intercept else []
    rows = np.vstack([*ones, model.X.T, model.y])
    if model.weights is not None:
        rows *= np.sqrt(model.weights)
    return rows[:-1].T, rows[-1], labels
