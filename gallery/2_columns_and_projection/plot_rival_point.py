r"""
No rival comes closer
=====================

Any other point of the plane makes a right triangle with b and its projection. The
rival's distance is the hypotenuse, so it is always the longer.

:alt: Two panels. In the first, b stands above a plane, joined to the foot of its
   perpendicular and to a rival point, which makes an upright right triangle. Circles in
   the plane surround the foot. The second shows that triangle face on, with the
   residual and the gap as its legs and the rival's distance as its hypotenuse.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

A = np.array([[1, 2], [2, 1], [2, -3]])
b = np.array([0, 2, -4])

A, b = map(np.asarray, (A, b))
if len(b) < 3 or A.shape != (len(b), 2) or np.linalg.matrix_rank(A) < 2:
    raise ValueError(
        "A needs 2 independent columns, as long as b, with 3 or more rows."
    )
if len(b) > 3:  # Three coordinates can keep every length and angle.
    R = np.linalg.qr(np.column_stack([A, b]), mode="r")
    A, b = R[:, :2], R[:, 2]

# %%
# The rival is placed by its bearing and its gap from the foot of the perpendicular,
# using two directions of the plane that are at right angles to each other.
foot = A @ linreg.solve(A, b)
e = b - foot
height = np.linalg.norm(e)
if height <= 0.1 * np.linalg.norm(b):
    raise ValueError("b must stand clear of the plane of A, by a tenth of its length.")
east = foot if np.linalg.norm(foot) > 1e-9 * height else A[:, 0]
east = east / np.linalg.norm(east)
decimals = max(0, int(np.ceil(2 - np.log10(height))))
square_decimals = max(0, int(np.ceil(2 - np.log10(height**2 / 2))))
north = np.cross(e / height, east)
gaps = np.linspace(0, 0.9 * height, 9)
bearings = np.arange(0, 360, 15)


def place(gap: float, bearing: float) -> np.ndarray:
    """Find the point of the plane at this gap and bearing from the foot."""
    angle = np.radians(bearing)
    return foot + gap * (np.cos(angle) * east + np.sin(angle) * north)


circles = [[place(gap, turn) for turn in range(0, 361, 10)] for gap in gaps[4::4]]


# %%
# Whatever the bearing, the angle at the foot is a right angle.
# :meth:`linreg.Scene.right_angle` would refuse to mark it otherwise.
def frame(gap: float, bearing: float) -> list[Scene]:
    """Draw the rival's triangle where it stands, and again face on."""
    rival = place(gap, bearing)
    distance = np.linalg.norm(b - rival)
    space = Scene(title="A rival in the plane", up=e, right=east, elev=30, azim=-90)
    space.plane(east, north + 0.25 * east, circles[-1])
    for circle in circles:
        space.path(circle, "predictor", width=0.4, opacity=0.5)
    space.arrow(0, b, "data", label="$b$")
    space.arrow(0, foot, "fitted")
    space.label(foot, r"$A\hat{x}$", "fitted", away=b)
    space.dots(0, label="$O$", away=foot)
    space.handle(rival, "gap", "bearing", role="rival")

    flat = Scene(title="Its triangle, face on")
    corner, top, end = np.array([[0, 0], [0, height], [gap, 0]])
    for scene, (D, B, R) in (space, (foot, b, rival)), (flat, (corner, top, end)):
        scene.polygon([D, B, R], "rival", tint=0.1)
        scene.path([D, R], "rival", dashed=True, width=0.7)
        scene.path([R, B], "rival")
        scene.path([D, B], "residual")
        scene.right_angle(D, B, R, size=0.1 * height)
        scene.dots(R, "rival", label="$Ax$", away=(D + B) / 2, radius=3.2)
    flat.dots(top, label="$b$", away=corner)
    flat.dots(corner, "fitted", label=r"$A\hat{x}$", away=[height, height])
    flat.label(top / 2, f"{height:.{decimals}f}", "residual", away=[height, height / 2])
    if gap:
        flat.label(end / 2, f"{gap:.{decimals}f}", "rival", away=[gap / 2, height])
        flat.label([top, end], f"{distance:.{decimals}f}", "rival", away=corner)
    flat.readout("Residual²", f"{e @ e:.{square_decimals}f}", "residual")
    flat.readout("Gap²", f"{gap**2:.{square_decimals}f}", "rival")
    flat.readout("Rival's distance²", f"{distance**2:.{square_decimals}f}", "rival")
    return [space, flat]


live = Live(
    frame,
    "Drag the rival round the plane, and try to get it closer to b than the foot is.",
    gap=slider("Gap", gaps, gaps[-1], f"{{:.{decimals}f}}"),
    bearing=slider("Bearing", bearings, 330, "{:g}°"),
)
figures.draw(live)
plt.show()
