r"""
Without an intercept
====================

Force the line through the origin, and the triangle of the mean, the fit and the data
loses its right angle. The centred sums of squares no longer add up.

:alt: Two panels. In the first, a line forced through the origin cuts too steeply
   across a cloud of points. In the second, a triangle stands on the diameter of a
   semicircle. With an intercept its top corner lies on the semicircle, at a right
   angle. Without one, it lies outside.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider, toggle

x = np.array([1, 2, 3, 4, 5, 6, 7, 8])
y = np.array([3, 2, 5, 4, 6, 3, 7, 6])
lifts = np.ptp(y) * np.arange(-12, 7) / 20  # constants to add to y

x, y = map(np.asarray, (x, y))
if len(x) != len(y) or not (np.ptp(x) > 0 and np.ptp(y) > 0):
    raise ValueError("x and y must vary and be equally long, with none missing.")
if abs(x.mean()) > 5 * np.ptp(x) or abs(y.mean()) > 5 * np.ptp(y):
    raise ValueError(
        "The origin is drawn too, so x and y must lie within 5 ranges of zero."
    )
decimals = max(0, int(np.ceil(2 - np.log10(np.ptp(y)))))
square_decimals = max(0, int(np.ceil(2 - np.log10(y.var()))))


# %%
# The dashed line is the one that a model with an intercept would choose.
def cloud_panel(y: np.ndarray, model: linreg.Fit, free: linreg.Fit) -> Scene:
    """Draw the points, the model's line, and the origin."""
    scene = Scene(xlabel="$x$", ylabel="$y$")
    points, feet = np.column_stack([x, y]), np.column_stack([x, model.fitted])
    scene.line([0, free.coef[0]], [1, free.coef[1]], dashed=True)
    scene.segments(feet, points, "residual", width=0.75)
    scene.line(feet[0], [1, model.coef[-1]], "fitted")
    scene.dots(0, "guide", label="origin", marker="ring", radius=3.5)
    scene.dots(points, radius=3)
    scene.handle(points[y.argmax()], "lift")
    return scene


# %%
# Three points of observation space make a triangle: the mean
# :math:`\bar{y}\mathbf{1}`, the fit and the data. Lay it flat on its side from the
# mean to the data. By Thales' theorem, the angle at the fit is a right angle exactly
# when the fit lies on the circle with that side as diameter.
def corner(y: np.ndarray, model: linreg.Fit) -> np.ndarray:
    """Find how far the fit is along that side, and how far off it."""
    side, fit = y - y.mean(), model.fitted - y.mean()
    share = (fit @ side) / (side @ side)
    return np.array([share * np.linalg.norm(side), np.linalg.norm(fit - share * side)])


def triangle_panel(y: np.ndarray, model: linreg.Fit, free: linreg.Fit) -> Scene:
    """Draw that triangle in its true shape, and measure its sides."""
    mean, tip, foot = np.zeros(2), np.array([free.ss_total**0.5, 0]), corner(y, model)
    tss, regss, resss = tip @ tip, foot @ foot, model.ss_residual
    adds_up = np.isclose(regss + resss, tss, rtol=1e-9, atol=0)
    sign = "=" if adds_up else r"\neq"
    scene = Scene(title=f"RegSS + ResSS ${sign}$ TSS")
    turns = np.linspace(0, np.pi, 61)
    scene.path(tip[0] / 2 * np.column_stack([1 + np.cos(turns), np.sin(turns)]))
    scene.path([mean, corner(y, free), tip], dashed=True)
    scene.polygon([mean, foot, tip], tint=0.1)
    scene.path([mean, tip], "data")
    scene.path([mean, foot], "fitted")
    scene.path([foot, tip], "residual", label="$e$", away=mean)
    if adds_up:
        scene.right_angle(foot, mean, tip, size=0.07 * tip[0])
    scene.dots(mean, label=r"$\bar{y}\mathbf{1}$", away=tip)
    scene.dots(tip, label="$y$", away=mean)
    scene.dots(foot, "fitted", label=r"$\hat{y}$", away=tip / 2, radius=3)
    total = model.residuals.sum()
    scene.readout("Sum of residuals", f"{total:z.{decimals}f}", "residual")
    scene.readout("RegSS + ResSS", f"{regss + resss:.{square_decimals}f}")
    scene.readout("TSS", f"{tss:.{square_decimals}f}")
    scene.readout("Centred $R^2$", f"{1 - resss / tss:z.2f}")
    scene.readout("Uncentred $R^2$", f"{1 - resss / (y @ y):.2f}")
    return scene


def frame(intercept: bool, lift: float) -> list[Scene]:
    """Lift the cloud, and fit it with or without an intercept."""
    lifted = y + lift
    model, free = linreg.fit(x, lifted, intercept=intercept), linreg.fit(x, lifted)
    return [cloud_panel(lifted, model, free), triangle_panel(lifted, model, free)]


live = Live(
    frame,
    "Switch the intercept on and off. With it off, drag the cloud up and down.",
    intercept=toggle("Intercept", start=False),
    lift=slider("Add to every $y$", lifts, 0, f"{{:z.{decimals}f}}"),
)
figures.draw(live)
plt.show()
