r"""
A diagram of your own
=====================

Compose a new plate from arrows, planes and right angles. This one projects in two
steps, on a plane and then on a line in it, and lands where one step would.

:alt: The vector y drops at a right angle to a plane. From its shadow a second right
   angle leads to a line in the plane. A dashed segment from y straight to the same
   point also meets that line at a right angle.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures

x1 = np.array([4.0, -1.5, 0.0])
x2 = np.array([0.5, 2.0, 0.0])
y = np.array([3.0, 1.2, 2.0])

x1, x2, y = map(np.asarray, (x1, x2, y))
if not len(x1) == len(x2) == len(y) >= 3 or np.isnan([x1, x2, y]).any():
    raise ValueError("x1, x2 and y must be equally long: 3 or more, none missing.")
directions = [v / (np.linalg.norm(v) or 1) for v in (x1, x2, y)]
if np.linalg.norm(directions, -2) < 0.05:
    raise ValueError(
        "x1, x2 and y lie in or too near one plane. If they are far from zero, "
        "subtract their means."
    )
lengths = np.linalg.norm([x1, x2, y], axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale x1, x2 and y to lengths within a factor of 8.")
if len(y) > 3:  # Three coordinates can keep every length and angle.
    x1, x2, y = np.linalg.qr(np.column_stack([x1, x2, y]), mode="r").T

# %%
# First compute every point. Nothing is placed by eye.
on_plane = linreg.fit(np.column_stack([x1, x2]), y, intercept=False).fitted
on_line = linreg.fit(x1, y, intercept=False).fitted

# %%
# Then say what each thing is. Its role gives it the colour and the line that it has
# everywhere else, in every style sheet. ``0`` is the origin, and ``up`` lays the plane
# level. A right-angle mark that is not true raises an error, so drawing the picture
# checks the claim.
scene = Scene(up=y - on_plane, right=on_plane)
scene.plane(x1, x2, around=[x1, x2, on_plane, on_line])
scene.arrow(0, x1, "predictor", label="$x_1$")
if not 0 <= on_line @ x1 <= x1 @ x1:  # The foot is beyond the arrow.
    scene.path([0, on_line], "predictor", dashed=True, width=0.6)
scene.arrow(0, y, "data", label="$y$")
scene.arrow(0, on_plane, "fitted", label=r"$\hat{y}$")
scene.path([on_plane, y], "residual", label="$e$", away=0)
scene.path([on_plane, on_line], "guide")
scene.path([y, on_line], "rival", dashed=True)
scene.right_angle(on_plane, 0, y)
scene.right_angle(on_line, x1, on_plane)
scene.right_angle(on_line, 0, y, "rival")
scene.dots(0, label="$O$", away=y)

figures.draw(scene)
plt.show()
