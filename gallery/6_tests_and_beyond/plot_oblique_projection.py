r"""
Gauss–Markov: the shortest shadow
=================================

Projecting onto the column at any fixed slant gives an unbiased estimate. When the cloud
of possible data is round, the perpendicular casts the shortest shadow.

:alt: First, a round cloud of possible data centred on the line of the predictor.
   Slanting rays cast a long shadow of it on the line, and perpendicular rays a short
   one. Second, the multipliers of the two estimators as arrows that end on one straight
   line. The least squares arrow meets it at a right angle and is the shorter.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

tilts = range(-20, 61, 5)  # degrees from the perpendicular
start_tilt = 45
samples = 80

if not -75 <= min(tilts) <= 0 <= max(tilts) <= 75:
    raise ValueError("tilts must run through 0, and stay within 75 degrees of it.")

# %%
# Take two observations and one column, and turn the page so that the column points
# to the right. The cloud is centred on the true point, and the circle has a radius of
# two standard deviations.
x, up = np.eye(2)
radius = 2.0
cloud = np.random.default_rng(5).normal(size=(samples, 2))
turns = np.linspace(0, 2 * np.pi, 61)
circle = radius * np.column_stack([np.cos(turns), np.sin(turns)])
steepest = np.radians(max(map(abs, tilts)))

# %%
# The least squares multiplier of an observation is the estimate when it is 1 and the
# rest are 0. A rival adds something perpendicular to the column, and projects along
# rays that are perpendicular to its multipliers.
best = linreg.solve(x[:, None], np.eye(2))[0]


def frame(tilt: float) -> list[Scene]:
    rival = best + np.tan(np.radians(tilt)) * up
    spread = np.linalg.norm(rival)
    ray = np.array([-rival[1], rival[0]]) / spread
    ends = np.outer([-radius, radius], x)

    space = Scene(title="The cloud and its shadows")
    space.polygon(circle, "guide", tint=0.07, width=1)
    space.dots(cloud, radius=1.3, opacity=0.45)
    space.path(1.15 * ends / np.cos(steepest), "predictor", label="line of $x$", at=1)
    space.segments(ends - radius * up, ends + radius * up, "fitted", width=0.35)
    touches = np.outer([-radius, radius], rival / spread)
    beyond = 0.55 * radius * np.outer([-1, 1], ray) * np.sign(tilt or 1)
    space.segments(touches + beyond, spread * ends, "rival", dashed=True, width=0.8)
    space.path(spread * ends, "rival", width=4.5, opacity=0.4)
    space.path(ends, "fitted", width=1.3)
    space.dots(0, "accent", label=r"$x\beta$", radius=4, marker="square")
    space.handle(touches[1], "tilt", role="rival")

    recipe = Scene(title="The multipliers")
    allowed = best + np.outer(np.tan(np.radians([min(tilts) - 5, max(tilts) + 2])), up)
    recipe.path(allowed, label=r"$\ell'x=1$", at=0.8, away=0)
    recipe.path([-0.3 * x, 1.8 * x], "predictor", label="line of $x$", at=0.95)
    recipe.arrow(0, best, "fitted", label=r"$\ell_0$", at=0.6, away=rival + 1e-3 * up)
    recipe.arrow(0, rival, "rival", label=r"$\ell$", at=0.6, away=best - 1e-3 * up)
    recipe.arrow(best, rival, "guide", label="$d$" if tilt else "", at=0.5, away=0)
    recipe.right_angle(best, 0, rival, size=0.09)
    recipe.arc(0, best, rival, label=r"$\alpha$", radius=0.3)
    recipe.handle(rival, "tilt", role="rival")
    recipe.readout("shadow, against the shortest", f"× {spread:.2f}", "rival")
    recipe.readout("variance", f"× {spread**2:.2f}", "rival")
    return [space, recipe]


live = Live(
    frame,
    "Tilt the rays, and look for a shadow shorter than the upright rays cast.",
    tilt=slider("Tilt α", tilts, start_tilt, "{}°"),
)
figures.draw(live)
plt.show()
