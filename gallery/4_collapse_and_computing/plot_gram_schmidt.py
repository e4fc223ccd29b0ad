r"""
Squaring up the columns
=======================

Gram–Schmidt swaps two slanting columns for two perpendicular unit vectors in the
same plane. The fit is then the sum of two separate shadows.

:alt: First, two slanting columns. The second is split into a part along the first
   and a part at right angles to it, which give the unit vectors q1 and q2. Second, y
   above their plane. Its shadow is the far corner of a rectangle with sides along q1
   and q2.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

x1 = np.array([2.5, 0, 0])
x2 = np.array([1.4, 1.8, 0])
y = np.array([2.0, 1.6, 2.0])

x1, x2, y = map(np.asarray, (x1, x2, y))
if not len(x1) == len(x2) == len(y) >= 3 or np.isnan([x1, x2, y]).any():
    raise ValueError("x1, x2 and y must be equally long: 3 or more, none missing.")
if np.linalg.matrix_rank([x1, x2]) < 2:
    raise ValueError("x1 and x2 must span a plane, so they cannot be parallel.")
if not all(0.3 <= np.linalg.norm(v) <= 8 for v in (x1, x2, y)):
    raise ValueError(
        "Unit vectors are drawn too: scale x1, x2 and y to lengths of 0.3 to 8."
    )
if len(y) > 3:  # Three coordinates can keep every length and angle.
    x1, x2, y = np.linalg.qr(np.column_stack([x1, x2, y]), mode="r").T

# %%
# Shrink the first column to length 1. Take its direction out of the second, and
# shrink what is left. The lengths met on the way are the entries of :math:`R`.
r11 = np.linalg.norm(x1)
q1 = x1 / r11
r12 = q1 @ x2
rest = x2 - r12 * q1
r22 = np.linalg.norm(rest)
q2 = rest / r22
print("R =", np.array([[r11, r12], [0, r22]]), sep="\n")

# %%
# The first panel is the columns' plane, seen face on, and shows one step at a time.
titles = {
    1: f"Start from {'slanting' if abs(r12) > 1e-9 else 'perpendicular'} columns",
    2: "Scale $x_1$ to length 1",
    3: "Take its direction out of $x_2$",
    4: "Scale the rest of $x_2$ to length 1",
}


def construction(step: float) -> Scene:
    first, second = [r11, 0], [r12, r22]
    scene = Scene(title=titles[int(step)])
    scene.arrow(0, first, "predictor", label="$x_1$")
    scene.arrow(0, second, "predictor", label="$x_2$")
    if step >= 2:
        scene.arrow(0, [1, 0], "accent", label="$q_1$", at=0.5, away=second)
    if step >= 3:
        top, foot = [0, r22], [r12, 0]
        scene.path([second, top], dashed=True, label="$r_{12}$", away=0)
        scene.path([second, foot], dashed=True, label="$r_{22}$", away=top)
        if not 0 <= r12 <= r11:  # The foot is beyond the arrow.
            scene.path([0, foot], width=0.5)
        scene.arrow(0, top, "guide")
        scene.right_angle(0, first, top)
    if step >= 4:
        scene.arrow(0, [0, 1], "accent", label="$q_2$", at=0.5, away=first)
    return scene


# %%
# The second panel uses the result: each unit vector takes its own shadow of y.
shadows = np.array([(q1 @ y) * q1, (q2 @ y) * q2])
fitted = shadows.sum(axis=0)
normal = np.cross(q1, q2)
up = normal if normal @ y >= 0 else -normal
space = Scene(title="Then add the two shadows", up=up, right=fitted)
space.elev, space.azim = 32, -111
space.plane(q1, q2, [fitted, q1, q2])
space.segments(0, shadows, "fitted", width=0.5)
space.segments(shadows, fitted, "fitted", dashed=True, width=0.5)
for j, (q, shadow) in enumerate(zip([q1, q2], shadows, strict=True), 1):
    space.dots(shadow, "fitted", label=f"$z_{j}q_{j}$", away=fitted)
    space.arrow(0, q, "accent", label=f"$q_{j}$", at=0.6, away=fitted)
space.arrow(0, y, "data", label="$y$")
space.arrow(0, fitted, "fitted", label=r"$\hat{y}$")
space.path([fitted, y], "residual", label="$e$", away=0)
space.right_angle(fitted, 0, y)


def frame(step: float) -> list[Scene]:
    return [construction(step), space]


hint = "Go back to step 1, and build the square corner a step at a time."
figures.draw(Live(frame, hint, step=slider("Step", titles, 4)))
plt.show()
