r"""
Mixing two columns
==================

A matrix times a vector is a walk: so far along the first column, then so far along the
second. Every such walk stays in one plane.

:alt: Two column arrows lie in a tinted plane, ruled with a slanting grid. A dashed walk
   goes from the origin along the first column, then parallel to the second, and ends at
   the tip of the arrow Ax. A square elsewhere in the plane marks the target b.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

A = np.array([[1, 2], [2, 1], [2, -3]])
b = np.array([2.5, 2, -2])
weights = np.linspace(-1, 2, 13)

A, b, weights = map(np.asarray, (A, b, weights))
if A.shape != (3, 2) or b.shape != (3,):
    raise ValueError("A must have 3 rows and 2 columns, and b must have 3 entries.")
if np.linalg.matrix_rank(A) < 2 or np.linalg.matrix_rank([*A.T, b]) > 2:
    raise ValueError("The columns of A must span a plane, and b must lie in it.")
lengths = np.linalg.norm(A.T, axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale the columns of A to lengths within a factor of 8.")
answer = linreg.solve(A, b).round(12)
if answer.min() < weights.min() or answer.max() > weights.max():
    raise ValueError(f"To reach b, weights must cover {answer[0]:g} and {answer[1]:g}.")

# %%
# The grid is the plane's own graph paper: one cell for each whole step along a column.
a1, a2 = A.T
low, high = weights.min(), weights.max()
steps = np.arange(np.ceil(low), np.floor(high) + 1)[:, None]
starts = np.vstack([steps * a1 + low * a2, low * a1 + steps * a2])
ends = np.vstack([steps * a1 + high * a2, high * a1 + steps * a2])
rim = np.array([[low, low], [high, low], [high, high], [low, high]]) @ A.T
decimals = max(0, int(np.ceil(2 - np.log10(lengths.min()))))

# Move the nearest stop of each slider on to the answer.
stops = np.array([weights, weights], dtype=float)
stops[[0, 1], abs(stops - answer[:, None]).argmin(axis=1)] = answer


def frame(x1: float, x2: float) -> Scene:
    """Walk `x1` times the first column, then `x2` times the second."""
    mix = A @ [x1, x2]
    has_arrived = np.allclose([x1, x2], answer)
    role = "fitted" if has_arrived else "rival"
    scene = Scene(up=np.cross(a1, a2), right=a1, elev=42, azim=-98)
    scene.title = f"$Ax = {x1:z.4g}\\,a_1 {x2:+z.4g}\\,a_2{' = b' * has_arrived}$"
    scene.polygon(rim, "predictor", tint=0.1)
    scene.segments(starts, ends, "predictor", width=0.4, opacity=0.4)
    scene.path([0, x1 * a1, mix], "rival", dashed=True, width=0.8)
    scene.arrow(0, a1, "predictor", label="$a_1$")
    scene.arrow(0, a2, "predictor", label="$a_2$")
    scene.arrow(0, mix, role, label="$Ax$")
    scene.dots(b, label="$b$", away=0, radius=3.5, marker="square")
    scene.dots(0, label="$O$", away=a1 + a2)
    scene.handle(mix, "x1", "x2", role=role)
    scene.readout("$Ax$", ", ".join(f"{entry:z.{decimals}f}" for entry in mix), "rival")
    scene.readout("$b$", ", ".join(f"{entry:z.{decimals}f}" for entry in b))
    return scene


live = Live(
    frame,
    "Drag the tip of the mix on to b. Then look at the plane edge on.",
    x1=slider("$x_1$", stops[0], np.quantile(weights, 5 / 6)),
    x2=slider("$x_2$", stops[1], np.quantile(weights, 5 / 6)),
)
figures.draw(live)
plt.show()
