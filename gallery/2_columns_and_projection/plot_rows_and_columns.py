r"""
Rows and columns at once
========================

One choice of the unknowns, seen twice. The three misses of the row view are the three
coordinates of one arrow in the column view.

:alt: Two panels. In the first, a point lies near three lines, joined to each by a short
   stroke. In the second, the matching mix of two columns lies in their plane, and a
   single arrow runs from it up to b. The same three numbers head both panels.
"""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

A = np.array([[1, 2], [2, 1], [2, -3]])
b = np.array([0, 2, -4])

# %%
# The sliders run between the crossings of the lines. Their stops are evenly spaced,
# except that the nearest is moved on to each crossing, and on to the best point.
best = linreg.solve(A, b)
pairs = [list(pair) for pair in combinations(range(3), 2)]
special = np.array([*(np.linalg.solve(A[pair], b[pair]) for pair in pairs), best])
low, high = special.min(axis=0), special.max(axis=0)
stops = np.linspace(low, high, 15).T
for point in special:
    stops[[0, 1], abs(stops - point[:, None]).argmin(axis=1)] = point
margin = 0.25 * (high - low).max()
xlim, ylim = zip(low - margin, high + margin, strict=True)

# %%
# The stroke from the point to a line is that equation's miss divided by the length of
# its row. It vanishes exactly when the equation holds.
a1, a2 = A.T
shadow = A @ best
box = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])


def frame(x1: float, x2: float) -> list[Scene]:
    """Show one choice of x among the rows' lines, and in the columns' plane."""
    x = np.array([x1, x2])
    mix, misses = A @ x, b - A @ x
    role = "fitted" if np.allclose(x, best) else "rival"
    numbers = ",\\ ".join(f"{{{miss:z.2f}}}" for miss in misses)

    rows = Scene(title=f"Three misses: ${numbers}$", xlabel="$x_1$", ylabel="$x_2$")
    rows.xlim, rows.ylim, rows.equal = xlim, ylim, True
    normals = A / (A**2).sum(axis=1, keepdims=True)
    for i, (normal, side) in enumerate(zip(normals, b, strict=True), 1):
        along, name = [normal[1], -normal[0]], f"row {i}"
        rows.line(side * normal, along, "data", label=name, width=0.75)
    rows.segments(x, x + misses[:, None] * normals, "residual")
    rows.dots(x, role, label="$x$", radius=3.8)
    rows.handle(x, "x1", "x2", role=role)

    columns = Scene(up=b - shadow, right=a2, elev=32, azim=-90)
    columns.title = f"One arrow: $b - Ax = ({numbers})$"
    columns.polygon(box @ A.T, "predictor", tint=0.1)
    columns.path([0, x1 * a1, mix], "rival", dashed=True, width=0.6)
    columns.path([b, shadow], dashed=True)
    columns.dots(shadow, "guide", radius=1.8)
    columns.arrow(0, a1, "predictor", label="$a_1$")
    columns.arrow(0, a2, "predictor", label="$a_2$")
    columns.arrow(0, b, "data", label="$b$")
    columns.arrow(0, mix, role, label="$Ax$")
    columns.arrow(mix, b, "residual")
    columns.handle(mix, "x1", "x2", role=role)
    columns.readout("Sum of squared misses", f"{misses @ misses:.2f}", "residual")
    columns.readout("Length of the arrow", f"{np.linalg.norm(misses):.2f}", "residual")
    return [rows, columns]


live = Live(
    frame,
    "Drag the point in either picture. Can you make all three misses zero?",
    x1=slider("$x_1$", stops[0], stops[0, 9], "{:z.2f}"),
    x2=slider("$x_2$", stops[1], stops[1, 6], "{:z.2f}"),
)
figures.draw(live)
plt.show()
