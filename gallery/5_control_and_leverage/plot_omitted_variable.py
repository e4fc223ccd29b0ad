r"""
Leaving a variable out
======================

With :math:`\predictor{x_2}` in the model, the coefficient of :math:`\predictor{x_1}`
is read by travelling parallel to :math:`\predictor{x_2}`. Without it, by dropping a
perpendicular. The two agree when the predictors are at right angles.

:alt: The plane of two predictors, face on. From the tip D of the fit, a line
   parallel to the second predictor meets the line of the first at A, and a
   perpendicular meets it at P, further out.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

b1, b2 = 0.6, 1.2  # the coefficients of two predictors of length 1
angles = range(20, 151, 5)  # between the predictors, in degrees
start = 50

if not 0.3 <= np.hypot(b1, b2) <= 6:
    raise ValueError(
        "The predictors have length 1, so (b1, b2) needs a length of 0.3 to 6."
    )
if not 0 < min(angles) <= max(angles) < 180:
    raise ValueError("angles must lie between 0 and 180.")

# %%
# The residual is perpendicular to this plane, so it has no say in either slope, and
# the fit can stand in for the data.
x1 = np.array([1.0, 0])


def frame(angle: float) -> Scene:
    x2 = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    D = b1 * x1 + b2 * x2
    alone = linreg.solve(x1, D)[0]
    A, P = b1 * x1, alone * x1

    scene = Scene(height=0.8)
    scene.line(0, x1)
    scene.path([D, A], "fitted", dashed=True, width=0.6)
    scene.label([D, A], "$b_2x_2$", "fitted", away=0, at=0.6)
    scene.path([D, P], "rival", width=0.8)
    scene.right_angle(P, P + x1, D, size=min(0.07, 0.5 * abs(D[1])))
    scene.arrow(0, x1, "predictor", label="$x_1$", away=D)
    scene.arrow(0, x2, "predictor", label="$x_2$")
    scene.arrow(0, D, "fitted", label="$D$")
    scene.dots(0, label="$O$", away=[1, 1])
    scene.dots(A, "fitted", label="$A$", away=[b1, 1], radius=3)
    scene.dots(P, "rival", label="$P$", away=[alone, 1], marker="square")
    scene.handle(x2, "angle", role="predictor")
    scene.readout("Correlation", f"{x1 @ x2:z.2f}", "predictor")
    scene.readout("Slope given $x_2$", f"{b1:z.2f}", "fitted")
    scene.readout("Slope alone", f"{alone:z.2f}", "rival")
    return scene


slopes = b1 + b2 * np.cos(np.radians(angles))
goal = "until P crosses O" if slopes.min() < 0 < slopes.max() else "and watch P"
hint = f"Swing the second predictor past a right angle, {goal}."
figures.draw(Live(frame, hint, angle=slider("Angle of $x_2$", angles, start, "{}°")))
plt.show()
