r"""
Why not one column at a time?
=============================

Project on each column separately and add the results, and you usually miss the true
projection. The two agree when the columns are at right angles.

:alt: The columns' plane seen from above, with two column arrows at an acute angle.
   Dashed perpendiculars drop from the true projection on to each column's line. The two
   shadows that they mark add up to a point well beyond the true projection.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

projection = np.array([1.6, 1.5])
angles = np.arange(55, 126, 5)  # between the columns, in degrees
start = 65

angles = sorted({*angles, start})
projection = np.asarray(projection)
if projection.shape != (2,) or not projection.any():
    raise ValueError("projection must have 2 coordinates in the plane, not both zero.")
if 90 not in angles or not 0 < min(angles) <= max(angles) < 180:
    raise ValueError("angles must lie between 0 and 180, and include 90.")

# %%
# We look straight down on the plane, so :math:`b` is hidden directly above its
# projection. The residual is at right angles to both columns, so :math:`b` and its
# projection cast the same shadow on each.
size = np.linalg.norm(projection)
decimals = max(0, int(np.ceil(2 - np.log10(size))))


def frame(angle: float) -> Scene:
    """Add up the shadows on two columns that are `angle` degrees apart."""
    turn = np.radians(angle)
    directions = np.array([[1, 0], [np.cos(turn), np.sin(turn)]])
    shadows = (directions @ projection)[:, None] * directions
    total, tips = shadows.sum(axis=0), 1.25 * size * directions
    scene = Scene(title="The plane, from above")
    for j, (tip, shadow) in enumerate(zip(tips, shadows, strict=True), 1):
        scene.arrow(0, tip, "predictor", label=f"$a_{j}$")
        scene.path([projection, shadow], dashed=True)
        scene.right_angle(shadow, 0, projection, size=0.06 * size)
        scene.path([0, shadow, total], "rival", width=0.8)
    scene.dots(shadows, "rival", radius=2.6)
    scene.arrow(0, projection, "fitted", label=r"$A\hat{x}$")
    name = "sum of\nshadows"
    scene.dots(total, "rival", label=name, radius=4, marker="square")
    scene.dots(0, label="$O$", away=projection)
    scene.handle(tips[1], "angle", role="predictor")
    error = np.linalg.norm(total - projection)
    scene.readout("The sum is out by", f"{error:.{decimals}f}", "rival")
    return scene


angle = slider("Angle", angles, start, "{:g}°")
hint = "Swing the second column until the sum of the shadows lands on the projection."
figures.draw(Live(frame, hint, angle=angle))
plt.show()
