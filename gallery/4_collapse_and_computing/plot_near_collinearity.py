r"""
Nearly parallel columns
=======================

As two predictors close up, a small doubt about the fit becomes a large doubt about
the coefficients. It grows as one over the sine of the angle between them.

:alt: First, two predictors at a narrow angle and a small disc round the tip of the
   fit. Lines parallel to the second predictor carry the disc to a long stretch of
   the first. Second, the coefficients that reach the disc: a long thin ellipse that
   slopes downwards, across the small circle that perpendicular predictors would give.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

b = np.array([1.6, 1.4])  # the coefficients of two predictors of length 1
doubt = 0.16  # how far noise may move the fit
angles = range(12, 91, 2)  # between the predictors, in degrees
start = 20

angles = sorted({*angles, start})
b = np.asarray(b)
if b.shape != (2,) or not 0.3 <= np.linalg.norm(b) <= 8:
    raise ValueError(
        "The predictors have length 1, so b needs 2 entries and a length of 0.3 to 8."
    )
if not 0.02 <= doubt / np.linalg.norm(b) <= 1:
    raise ValueError("doubt must be from 2% to 100% of the length of b.")
if not 0 < min(angles) <= max(angles) < 180:
    raise ValueError("angles must lie between 0 and 180.")

# %%
# The first panel is the predictors' plane, seen face on. To read :math:`b_1` from a
# point, travel parallel to :math:`\predictor{x_2}` until you meet the line of
# :math:`\predictor{x_1}`. The second panel does so, for both coefficients, at every
# point on the rim of the disc.
turns = np.linspace(0, 2 * np.pi, 49)
rim = doubt * np.column_stack([np.cos(turns), np.sin(turns)])


def frame(angle: float) -> list[Scene]:
    sine, cosine = np.sin(np.radians(angle)), np.cos(np.radians(angle))
    X = np.array([[1, cosine], [0, sine]])
    x1, x2 = X.T
    fitted = X @ b
    grazed = fitted + doubt * np.outer([-1, 1], [sine, -cosine])
    landed = np.outer(b[0] + np.array([-1, 1]) * doubt / sine, x1)

    plane = Scene(title="Doubt about the fit")
    plane.line(0, x1)
    plane.polygon([*grazed, *landed[::-1]], "rival", tint=0.08)
    plane.segments(grazed, landed, "rival", dashed=True, width=0.6)
    plane.polygon(fitted + rim, "fitted", tint=0.2, width=0.5)
    plane.dots(fitted, "fitted")
    plane.label(fitted + doubt * x2, r"$\hat{y}$", "fitted", away=fitted)
    plane.path(landed, "rival", width=2.4, label="$b_1 x_1$", away=fitted)
    plane.arrow(0, x1, "predictor", label="$x_1$", at=0.6, away=x2)
    plane.arrow(0, x2, "predictor", label="$x_2$")
    plane.arc(0, x1, x2, label=r"$\varphi$", radius=0.62)
    plane.handle(x2, "angle", role="predictor")

    reached = np.linalg.solve(X, (fitted + rim).T).T
    space = Scene(title="Doubt about the coefficients", equal=True)
    space.xlabel, space.ylabel = "$b_1$", "$b_2$"
    space.polygon(reached, "rival", width=1)
    space.path(b + rim, dashed=True)
    space.dots(b, "fitted")
    space.readout("Correlation", f"{cosine:.3f}", "predictor")
    space.readout(r"$1/\sin\varphi$", f"{1 / sine:.2f}", "rival")
    space.readout("VIF", f"{1 / sine**2:.1f}", "rival")
    return [plane, space]


hint = "Swing the second predictor towards the first, then away to a right angle."
figures.draw(Live(frame, hint, angle=slider("Angle φ", angles, start, "{}°")))
plt.show()
