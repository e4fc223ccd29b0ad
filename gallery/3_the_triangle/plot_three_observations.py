r"""
Three observations, two pictures
================================

Three points in a scatter plot are one vector in observation space. Their least
squares line is that vector's shadow on a plane, and their residuals are the drop.

:alt: Two panels. In the first, three data points have a fitted line and three
   vertical residuals. In the second, their three heights are measured along three
   axes and make one vector y. It stands off a tilted plane, the fit is its shadow in
   that plane, and the residual joins the two at a right angle.
"""

from itertools import product

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([0, 1, 2])  # three observations
y = np.array([1, 5, 3])

x, y = map(np.asarray, (x, y))
if len(x) != 3 or len(y) != 3 or np.ptp(x) == 0:
    raise ValueError("x and y must have 3 entries each, and x must vary.")
if np.ptp(y) <= 0.1 * abs(y).max():
    raise ValueError(
        "The origin is drawn too, so y must vary by over a tenth of its size."
    )

# %%
# The scatter plot has an axis for each variable, and a point for each observation.
low, high = 1.2 * min(*y, 0), 1.2 * max(*y, 0)
margin = 0.1 * (high - low)
decimals = max(0, int(np.ceil(2 - np.log10(high - low))))


def scatter_panel(y: np.ndarray, model: linreg.Fit) -> Scene:
    """Draw the points, their line and their residuals."""
    scene = Scene(title="Three points and their line", xlabel="$x$", ylabel="$y$")
    scene.height = 1.15
    scene.xlim = x.min() - 0.2 * np.ptp(x), x.max() + 0.2 * np.ptp(x)
    scene.ylim = low - 2 * margin, high + 2 * margin
    scene.xticks = {value: f"{value:g}" for value in x}
    points, feet = np.column_stack([x, y]), np.column_stack([x, model.fitted])
    scene.line([0, model.coef[0]], [1, model.coef[1]], "fitted")
    scene.segments(feet, points, "residual")
    scene.dots(feet, "fitted", radius=2.8)
    for i, point in enumerate(points):
        scene.dots(point, label=f"$y_{i + 1}$", away=point - (1, 0), radius=4)
        scene.handle(point, f"y{i + 1}")
    return scene


# %%
# Observation space has an axis for each observation. A straight line has three
# heights, so it is a vector here too, and all such vectors make a plane. Its ruling
# joins the lines of equal mean height, and those of equal slope.
axes, normal = np.eye(3), np.cross(np.ones(3), x)
means = np.linspace(low, high, 7)
slopes = np.linspace(-1, 1, 7) * (high - low) / np.ptp(x)
grid = means[:, None, None] + slopes[:, None] * (x - x.mean())
corners = grid[[0, -1, -1, 0], [0, 0, -1, -1]]
rules = np.vstack([grid[0], grid[:, 0]]), np.vstack([grid[-1], grid[:, -1]])

# The nine edges of a box that do not lie along the axes.
box = np.array(list(product([0, 1], repeat=3)))[1:]
edges = np.array([(p, p + axis) for p in box for axis in axes if not p @ axis])


def space_panel(y: np.ndarray, model: linreg.Fit) -> Scene:
    """Draw the same numbers as vectors."""
    scene = Scene(title="One vector and its shadow", up=axes[1], right=normal)
    scene.elev, scene.azim, scene.height = 14, -97, 1.15
    scene.views = {"edge on": (0, -90)}
    scene.polygon(corners, "predictor", tint=0.13)
    scene.segments(*rules, "predictor", width=0.4, opacity=0.35)
    caption = "the plane of\nall straight lines"
    scene.label(grid[-2, -1], caption, "predictor", away=grid[-2, 0])
    scene.segments(edges[:, 0] * y, edges[:, 1] * y, width=0.8, opacity=0.5)
    for i, axis in enumerate(axes):
        ends = low * axis, max(high + margin, -0.5 * low) * axis
        scene.arrow(*ends, "guide", label=f"$y_{i + 1}$")
    scene.dots(y * axes)
    scene.polygon([0, model.fitted, y], tint=0.1)
    scene.arrow(0, y, "data", label="$y$")
    scene.arrow(0, model.fitted, "fitted", label=r"$\hat{y}$")
    if model.residuals.any():
        scene.arrow(model.fitted, y, "residual", label="$e$", at=0.5, away=0)
        scene.right_angle(model.fitted, 0, y)
    return scene


def frame(y1: float, y2: float, y3: float) -> list[Scene]:
    """Fit a line to three heights, and show it both ways."""
    y = np.array([y1, y2, y3])
    model = linreg.fit(x, y)
    space = space_panel(y, model)
    for name, vector, role in (
        ("Data $y$", y, "data"),
        (r"Fit $\hat{y}$", model.fitted, "fitted"),
        ("Residual $e$", model.residuals, "residual"),
    ):
        entries = ", ".join(f"{entry:zg}" for entry in vector.round(decimals))
        space.readout(name, f"({entries})", role)
    return [scatter_panel(y, model), space]


# Every combination of heights is a frame, so the outer points take longer steps.
heights = np.linspace(low, high, 13).round(decimals + 7)
live = Live(
    frame,
    "Drag a ringed point up or down. Can you land the vector in the plane?",
    y1=slider("Height $y_1$", np.union1d(heights[::2], y[0]), y[0]),
    y2=slider("Height $y_2$", np.union1d(heights, y[1]), y[1]),
    y3=slider("Height $y_3$", np.union1d(heights[::2], y[2]), y[2]),
)
figures.draw(live)
plt.show()
