r"""
Looking along a predictor
=========================

To control for :math:`\predictor{x_2}`, look straight along it. It shrinks to a
point, and what remains is a simple regression with the same coefficient and the same
residual: the Frisch–Waugh–Lovell theorem.

:alt: First, y above the plane of two predictors, and an upright wall at right angles
   to the second. Dashed lines parallel to the second predictor carry y, the fit and
   the first predictor onto the wall. Second, the wall face on: a right triangle with
   the same residual, and an angle psi at the origin.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures

x1 = np.array([3.2, 1.4, 0])
x2 = np.array([0, 2.8, 0])
y = np.array([2.0, 3.0, 2.0])

x1, x2, y = map(np.asarray, (x1, x2, y))
if not len(x1) == len(x2) == len(y) >= 3 or np.isnan([x1, x2, y]).any():
    raise ValueError("x1, x2 and y must be equally long: 3 or more, none missing.")
directions = [v / (np.linalg.norm(v) or 1) for v in (x1, x2, y)]
if np.linalg.norm(directions, -2) < 0.05:
    raise ValueError(
        "x1, x2 and y lie in or too near one plane. If they are far from zero, "
        "subtract their means."
    )
if len(y) > 3:  # Three coordinates can keep every length and angle.
    x1, x2, y = np.linalg.qr(np.column_stack([x1, x2, y]), mode="r").T

# %%
# Looking along :math:`\predictor{x_2}` takes from each vector its shadow on
# :math:`\predictor{x_2}`, and leaves its residual. To allow for an intercept,
# subtract each vector's mean first.
both = linreg.fit(np.column_stack([x1, x2]), y, intercept=False)
x1_left = linreg.fit(x2, x1, intercept=False).residuals
y_left = linreg.fit(x2, y, intercept=False).residuals
alone = linreg.fit(x1_left, y_left, intercept=False)
print(f"b1 in space:    {both.coef[0]:#.4g}")
print(f"b1 on the wall: {alone.coef[0]:#.4g}")

# A column far longer or shorter than y is drawn times a power of ten.
powers = [
    round(np.log10(0.5 * np.linalg.norm(y) / np.linalg.norm(v))) for v in (x1, x2)
]
x1, x2 = 10.0 ** np.c_[powers] * [x1, x2]
factors = [rf"$x_{j} \times 10^{{{k}}}$" for j, k in enumerate(powers, 1) if k]
note = f"Scaled to be seen: {', '.join(factors)}" if factors else ""
x1_left = x1_left * 10.0 ** powers[0]

# %%
# The wall is the plane at right angles to :math:`\predictor{x_2}`.
space = Scene(title="Cast everything along $x_2$", up=both.residuals, right=x1_left)
space.elev, space.azim, space.note = 22, -28, note
space.views = {"along x₂": (0, -90), "from above": (90, -90)}
space.plane(x1_left, x2, [x1, x2, both.fitted])
reach = 1.1 * np.array([0, 1, both.coef[0] / 10.0 ** powers[0]])
near, far = np.outer([reach.min(), reach.max()], x1_left)
wall = [near, far, far + 1.3 * both.residuals, near + 1.3 * both.residuals]
space.polygon(wall, "guide", width=0.6)
space.segments([x1, y, both.fitted], [x1_left, y_left, alone.fitted], dashed=True)
space.arrow(0, x2, "predictor", label="$x_2$")
space.arrow(0, x1, "predictor", label="$x_1$")
space.arrow(0, x1_left, "predictor", label=r"$\tilde{x}_1$")
space.arrow(0, y, "data", label="$y$")
space.arrow(0, y_left, "data", label=r"$\tilde{y}$")
space.arrow(0, both.fitted, "fitted", label=r"$\hat{y}$")
space.path([0, alone.fitted], "fitted")
space.path([both.fitted, y], "residual", label="$e$", away=0)
space.path([alone.fitted, y_left], "residual")

# Coordinates on the wall, with every length and angle true.
along, _, tip, foot, _ = (vector[[0, 2]] for vector in linreg.embed(alone))
along = along * 10.0 ** powers[0]
flat = Scene(title="The wall, face on", note=note)
flat.polygon([0, foot, tip], tint=0.1)
flat.arrow(0, along, "predictor", label=r"$\tilde{x}_1$")
flat.arrow(0, tip, "data", label=r"$\tilde{y}$")
flat.arrow(0, foot, "fitted", label=r"$b_1\tilde{x}_1$", at=0.6, away=tip)
flat.path([foot, tip], "residual", label="$e$", away=0)
flat.right_angle(foot, 0, tip)
flat.arc(0, along, tip, label=r"$\psi$")
flat.dots(0, "predictor", label="$x_2$", away=tip, marker="ring", radius=4)

figures.draw([space, flat])
plt.show()
