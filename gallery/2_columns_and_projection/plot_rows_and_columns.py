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

A, b = map(np.asarray, (A, b))
if A.shape != (3, 2) or b.shape != (3,):
    raise ValueError("A must have 3 rows and 2 columns, and b must have 3 entries.")
if not A.any(axis=1).all():
    raise ValueError("A row of zeros has no line: every row of A needs an entry.")
if np.linalg.matrix_rank([*A.T, b]) < 3:
    raise ValueError("The columns of A must span a plane, and b must lie off it.")
lengths = np.linalg.norm([*A.T, b], axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale b and the columns of A to lengths within a factor of 8.")

# %%
# The sliders run between the crossings of the lines. Their stops are evenly spaced,
# except that the nearest is moved on to each crossing, and on to the best point.
best = linreg.solve(A, b)
pairs = [list(pair) for pair in combinations(range(3), 2)]
pairs = [pair for pair in pairs if np.linalg.matrix_rank(A[pair]) == 2]
special = np.array([*(np.linalg.solve(A[pair], b[pair]) for pair in pairs), best])
low, high = special.min(axis=0), special.max(axis=0)
widen = np.maximum(0.3 * (high - low).max() - (high - low), 0) / 2
low, high = low - widen, high + widen
x_decimals = max(0, int(np.ceil(2 - np.log10((high - low).max()))))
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
right = shadow if np.linalg.norm(shadow) > 1e-9 * np.linalg.norm(b) else a1
near, far = np.minimum(low, 0), np.maximum(high, 1)
box = np.array([near, [far[0], near[1]], far, [near[0], far[1]]])
decimals = max(0, int(np.ceil(2 - np.log10(np.linalg.norm(b - shadow)))))
square_decimals = max(
    0, int(np.ceil(2 - np.log10(np.linalg.norm(b - shadow) ** 2 / 2)))
)


def frame(x1: float, x2: float) -> list[Scene]:
    """Show one choice of x among the rows' lines, and in the columns' plane."""
    x = np.array([x1, x2])
    mix, misses = A @ x, b - A @ x
    role = "fitted" if np.array_equal(x, best) else "rival"
    numbers = ",\\ ".join(f"{{{miss:z.{decimals}f}}}" for miss in misses)

    rows = Scene(title=f"Three misses: ${numbers}$", xlabel="$x_1$", ylabel="$x_2$")
    rows.xlim, rows.ylim, rows.equal = xlim, ylim, True
    normals = A / (A**2).sum(axis=1, keepdims=True)
    for i, (normal, side) in enumerate(zip(normals, b, strict=True), 1):
        along, name = [normal[1], -normal[0]], f"row {i}"
        rows.line(side * normal, along, "data", label=name, width=0.75)
    rows.segments(x, x + misses[:, None] * normals, "residual")
    rows.dots(x, role, label="$x$", radius=3.8)
    rows.handle(x, "x1", "x2", role=role)

    columns = Scene(up=b - shadow, right=right, elev=32, azim=-90)
    columns.title = f"One arrow: $b - Ax = ({numbers})$"
    if np.linalg.cond(A / lengths[:2]) < 2:
        columns.polygon(box @ A.T, "predictor", tint=0.1)
    else:  # Along such close columns, the patch would be a sliver.
        columns.plane(right, np.cross(b - shadow, right), box @ A.T)
    columns.path([0, x1 * a1, mix], "rival", dashed=True, width=0.6)
    columns.path([b, shadow], dashed=True)
    columns.dots(shadow, "guide", radius=1.8)
    columns.arrow(0, a1, "predictor", label="$a_1$")
    columns.arrow(0, a2, "predictor", label="$a_2$")
    columns.arrow(0, b, "data", label="$b$")
    columns.arrow(0, mix, role, label="$Ax$")
    columns.arrow(mix, b, "residual")
    columns.handle(mix, "x1", "x2", role=role)
    total = misses @ misses
    columns.readout("Sum of squared misses", f"{total:.{square_decimals}f}", "residual")
    columns.readout("Length of the arrow", f"{total**0.5:.{decimals}f}", "residual")
    return [rows, columns]


live = Live(
    frame,
    "Drag the point in either picture. Can you make all three misses zero?",
    x1=slider("$x_1$", stops[0], stops[0, 9], f"{{:z.{x_decimals}f}}"),
    x2=slider("$x_2$", stops[1], stops[1, 6], f"{{:z.{x_decimals}f}}"),
)
figures.draw(live)
plt.show()
