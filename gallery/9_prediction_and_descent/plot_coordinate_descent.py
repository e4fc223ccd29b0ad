r"""
One shadow at a time
====================

Coordinate descent projects the miss on one column, then on the next, and round again.
Each move ends at a right angle, and the angle between the columns sets the speed.

:alt: First, a path in the plane of two columns that moves parallel to each in turn,
   and stops each time at the foot of a perpendicular from the fit. Second, the same
   path as a staircase down elliptical contours.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

fitted = np.array([1.2, 2.0])  # in the plane, where the first column is (1, 0)
angles = range(40, 141, 10)  # between two columns of length 1, in degrees
start = 130
most_moves = 10

fitted = np.asarray(fitted, dtype=float)
if fitted.shape != (2,) or not 0.5 <= np.linalg.norm(fitted) <= 10:
    raise ValueError("fitted needs 2 entries, and a length of 0.5 to 10.")
if not 10 <= min(angles) <= max(angles) <= 170 or most_moves < 2:
    raise ValueError("angles must be from 10 to 170, and most_moves at least 2.")

# %%
# The residual is perpendicular to the plane, so it casts no shadow on either column.
# Only the gap from :math:`Xc` to the fit does.
turns = np.linspace(0, 2 * np.pi, 49)
circle = np.column_stack([np.cos(turns), np.sin(turns)])
designs = {
    angle: np.array([[1, np.cos(np.radians(angle))], [0, np.sin(np.radians(angle))]])
    for angle in angles
}
size = np.linalg.norm(fitted)
ends = [np.linalg.solve(X, fitted) for X in designs.values()]
ends = np.vstack([*ends, [0, 0], fitted * [1, 0]])
limits = np.column_stack([ends.min(axis=0) - 0.2 * size, ends.max(axis=0) + 0.2 * size])


def frame(angle: float, moves: int) -> list[Scene]:
    X = designs[angle]
    path = np.zeros((moves + 1, 2))
    for move in range(moves):
        j = move % 2
        path[move + 1 :, j] += X[:, j] @ (fitted - X @ path[move])
    stops = path @ X.T
    gaps = np.linalg.norm(fitted - stops, axis=1)

    plane = Scene(title="In the plane, from above")
    plane.segments(stops[1:3], fitted, dashed=True)
    plane.path(stops, "rival")
    plane.dots(stops, "rival", radius=1.8)
    plane.path([stops[-1], fitted], "residual", width=0.7)
    if gaps[-1] > 0.01 * size:
        side = min(0.05 * size, gaps[-1] / 3)
        plane.right_angle(stops[-1], stops[-2], fitted, size=side)
    plane.arrow(0, X[:, 0], "predictor", label="$x_1$", at=0.7, away=X[:, 1])
    plane.arrow(0, X[:, 1], "predictor", label="$x_2$")
    plane.arc(0, *X.T, label=r"$\varphi$")
    plane.dots(stops[-1], "rival", label="$Xc$", away=fitted, radius=3.5)
    plane.dots(fitted, "fitted", label=r"$\hat y$", away=stops[-1], radius=3.5)
    plane.handle(X[:, 1], "angle", role="predictor")
    plane.readout(r"Distance to $\hat y$", f"{gaps[-1]:.3f}", "residual")
    plane.readout(r"$\cos\varphi$", f"{X[0, 1]:z.2f}", "predictor")

    b = np.linalg.solve(X, fitted)
    bowl = Scene(title="In the bowl", xlabel="$c_1$", ylabel="$c_2$", equal=True)
    bowl.xlim, bowl.ylim = map(tuple, limits)
    for gap in gaps[1:5]:
        contour = b + gap * circle @ np.linalg.inv(X).T
        bowl.path(contour, "residual", width=0.45, opacity=0.5)
    bowl.path(path, "rival")
    bowl.dots(path, "rival", radius=1.8)
    bowl.dots(path[-1], "rival", label="$c$", away=b, radius=3.5)
    bowl.dots(b, "fitted", label="$b$", away=path[-1], radius=3.5)
    return [plane, bowl]


live = Live(
    frame,
    "Make the moves one by one. Then swing the second column to a right angle.",
    moves=slider("Moves", range(1, most_moves + 1), 3),
    angle=slider("Angle φ", angles, start, "{}°"),
)
figures.draw(live)
plt.show()
