r"""
Degrees of freedom are dimensions
=================================

A line fitted to three points absorbs two of the three dimensions of their errors.
Whatever the sample, the residual is left with one direction to move in.

:alt: First, three points near a dashed true line, with their fitted line and
   residuals. Second, their error vector above the plane of the columns, split into a
   part in the plane and a residual along the one perpendicular line. Dots for other
   samples spread over the plane and along that line.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([1.0, 2.0, 3.0])  # three observations, so that we can see their space
beta = [1.0, 1.5]  # the true intercept and slope
sigma = 1.0
samples = 40

x = np.asarray(x)
if len(x) != 3 or np.ptp(x) == 0:
    raise ValueError("x must have 3 entries, and they must vary.")
if len(beta) != 2 or samples < 2:
    raise ValueError("beta needs 2 entries, and samples must be 2 or more.")
if sigma <= 0.01 * abs(beta[1]) * np.ptp(x):
    raise ValueError("To be seen, sigma must be over a hundredth of the line's rise.")
decimals = max(0, int(np.ceil(2 - np.log10(sigma))))
square_decimals = max(0, int(np.ceil(2 - np.log10(sigma**2))))

# %%
# Every sample is the same true line plus new errors. We draw the errors in a basis
# whose first two vectors span the columns, so that their plane lies level.
X = np.column_stack([np.ones(3), x])
truth = X @ beta
errors = np.random.default_rng(12).normal(0, sigma, (samples, 3))
basis = np.linalg.qr(X, mode="complete").Q
tips = errors @ basis
shadows, residuals = tips * [1, 1, 0], tips * [0, 0, 1]
turns = np.linspace(0, 2 * np.pi, 61)
reach = 1.05 * np.linalg.norm(shadows, axis=1).max()
disc = reach * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])


def frame(sample: int) -> list[Scene]:
    y = truth + errors[sample - 1]
    fit = linreg.fit(x, y)
    points = np.column_stack([x, y])
    cloud = Scene(title="One sample of three", xlabel="$x$", ylabel="$y$")
    cloud.xticks = {value: f"{value:g}" for value in x}
    cloud.line([0, beta[0]], [1, beta[1]], "accent", dashed=True, label="truth", at=0.3)
    cloud.line([0, fit.coef[0]], [1, fit.coef[1]], "fitted", label=r"$\hat y$")
    cloud.segments(np.column_stack([x, fit.fitted]), points, "residual")
    cloud.dots(points, radius=3.5)

    tip, shadow, e = tips[sample - 1], shadows[sample - 1], residuals[sample - 1]
    space = Scene(up=[0, 0, 1], elev=22, azim=-70)
    space.title = "Two dimensions absorbed, one left"
    space.polygon(disc, "predictor", tint=0.1)
    space.path(np.outer([-1.1, 1.1], abs(residuals).max(axis=0)))
    space.dots(shadows, "fitted", radius=1.6, opacity=0.45)
    space.dots(residuals, "residual", radius=1.8, opacity=0.45)
    space.segments([shadow, e], tip, dashed=True)
    space.arrow(0, shadow, "fitted", label=r"$H\varepsilon$")
    space.arrow(0, e, "residual", label="$e$", at=0.75, away=tip)
    space.arrow(0, tip, "accent", label=r"$\varepsilon$")
    space.right_angle(0, shadow, e)
    entries = ", ".join(f"{value:.{decimals}f}" for value in fit.residuals)
    space.readout("$e$", f"({entries})", "residual")
    space.readout(r"$\|\varepsilon\|^2$", f"{tip @ tip:.{square_decimals}f}", "accent")
    space.readout(r"$\|e\|^2$", f"{fit.ss_residual:.{square_decimals}f}", "residual")
    return [cloud, space]


# %%
# Start from a sample in which both parts are long enough to see.
clearest = int(np.minimum(tips[:, 0], tips[:, 2]).argmax()) + 1
live = Live(
    frame,
    "Step through the samples: the residuals change size and sign, but not pattern.",
    sample=slider("Sample", range(1, samples + 1), clearest),
)
figures.draw(live)
plt.show()
