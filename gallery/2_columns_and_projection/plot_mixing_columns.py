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

from linreg import Scene, figures
from linreg.live import Live, slider

A = np.array([[1, 2], [2, 1], [2, -3]])
b = np.array([2.5, 2, -2])
weights = np.linspace(-1, 2, 13)

# %%
# The grid is the plane's own graph paper: one cell for each whole step along a column.
a1, a2 = A.T
low, high = weights.min(), weights.max()
steps = np.arange(np.ceil(low), np.floor(high) + 1)[:, None]
starts = np.vstack([steps * a1 + low * a2, low * a1 + steps * a2])
ends = np.vstack([steps * a1 + high * a2, high * a1 + steps * a2])
rim = np.array([[low, low], [high, low], [high, high], [low, high]]) @ A.T


def frame(x1: float, x2: float) -> Scene:
    """Walk `x1` times the first column, then `x2` times the second."""
    mix = A @ [x1, x2]
    has_arrived = np.allclose(mix, b)
    role = "fitted" if has_arrived else "rival"
    scene = Scene(up=np.cross(a1, a2), right=a1, elev=42, azim=-98)
    scene.title = f"$Ax = {x1:zg}\\,a_1 {x2:+zg}\\,a_2{' = b' * has_arrived}$"
    scene.polygon(rim, "predictor", tint=0.1)
    scene.segments(starts, ends, "predictor", width=0.4, opacity=0.4)
    scene.path([0, x1 * a1, mix], "rival", dashed=True, width=0.8)
    scene.arrow(0, a1, "predictor", label="$a_1$")
    scene.arrow(0, a2, "predictor", label="$a_2$")
    scene.arrow(0, mix, role, label="$Ax$")
    scene.dots(b, label="$b$", away=0, radius=3.5, marker="square")
    scene.dots(0, label="$O$", away=a1 + a2)
    scene.handle(mix, "x1", "x2", role=role)
    scene.readout("$Ax$", ", ".join(f"{entry:z.2f}" for entry in mix), "rival")
    scene.readout("$b$", ", ".join(f"{entry:z.2f}" for entry in b))
    return scene


live = Live(
    frame,
    "Drag the tip of the mix on to b. Then look at the plane edge on.",
    x1=slider("$x_1$", weights, weights[-3]),
    x2=slider("$x_2$", weights, weights[-3]),
)
figures.draw(live)
plt.show()
