r"""
Lifting b out of the plane
==========================

As the right-hand side leaves the columns' plane, the common point of the rows' lines
opens into a triangle. These are two views of one event.

:alt: Two panels. In the first, the arrow b rises above a tinted plane, with a dashed
   line down to its shadow. In the second, three lines enclose a triangle round the
   least squares point.
"""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

A = np.array([[1, 2], [2, 1], [2, -3]])
b = np.array([0, 2, -4])

A, b = map(np.asarray, (A, b))
if A.shape != (3, 2) or b.shape != (3,):
    raise ValueError("A must have 3 rows and 2 columns, and b must have 3 entries.")
if any(np.linalg.matrix_rank(rows) < 2 for rows in combinations(A, 2)):
    raise ValueError("No two rows of A may be parallel: their lines must cross.")
if np.linalg.matrix_rank([*A.T, b]) < 3:
    raise ValueError("The columns of A must span a plane, and b must lie off it.")
lengths = np.linalg.norm([*A.T, b], axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale b and the columns of A to lengths within a factor of 8.")

# %%
# Split :math:`b` into its shadow and the rest. The slider scales the rest, and leaves
# the shadow alone.
a1, a2 = A.T
best = linreg.solve(A, b)
shadow = A @ best
height = np.linalg.norm(b - shadow)
decimals = max(0, int(np.ceil(2 - np.log10(height))))
up = (b - shadow) / height
right = shadow if np.linalg.norm(shadow) > 1e-9 * np.linalg.norm(b) else a1
pairs = [list(pair) for pair in combinations(range(3), 2)]


def frame(lift: float) -> list[Scene]:
    """Draw both views of the system whose right-hand side is `lift` off the plane."""
    tip = shadow + lift * up
    columns = Scene(up=up, right=right, elev=26, azim=-85)
    columns.title = "$b$ is off the plane" if lift else "$b$ is in the plane"
    columns.plane(right, np.cross(up, right), [a1, a2, shadow])
    columns.arrow(0, a1, "predictor", label="$a_1$")
    columns.arrow(0, a2, "predictor", label="$a_2$")
    columns.path([shadow, tip], "residual", dashed=True, width=0.7)
    columns.dots(shadow, "fitted", radius=3)
    columns.arrow(0, tip, "data", label="$b$")
    columns.dots(0, label="$O$", away=a1 + a2)
    columns.handle(tip, "lift")
    columns.readout("$b$", ", ".join(f"{entry:z.{decimals}f}" for entry in tip))

    title = "No common point" if lift else "One common point"
    rows = Scene(title=title, xlabel="$x_1$", ylabel="$x_2$")
    corners = [np.linalg.solve(A[pair], tip[pair]) for pair in pairs]
    rows.polygon(corners, "residual", tint=0.14)
    for i, (row, side) in enumerate(zip(A, tip, strict=True), 1):
        along, point = [row[1], -row[0]], side * row / (row @ row)
        rows.line(point, along, "data", label=f"row {i}", width=0.75)
    rows.dots(corners, radius=3, marker="ring")
    rows.dots(linreg.solve(A, tip), "fitted", radius=3.8)
    return [columns, rows]


lifts = height * np.arange(-6, 16) / 12
lift = slider("Height of $b$", lifts, height, f"{{:z.{decimals}f}}")
hint = "Lower the tip of b into the plane, and on through it. Watch the triangle."
figures.draw(Live(frame, hint, lift=lift))
plt.show()
