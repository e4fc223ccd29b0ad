r"""
Weights stretch the axes
========================

Weighted least squares looks like a slanting projection. Stretch each observation's
axis by the square root of its weight, and it is an ordinary right angle again.

:alt: First, an ellipse round the data vector touches the line of the predictor at the
   weighted fit, away from the foot of the perpendicular. Second, the same picture with
   one axis stretched. The ellipse is now a circle, and the residual meets the line at
   a right angle.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([1.0, 1.0])  # with a column of ones, the fit is a weighted mean
y = np.array([1.0, 3.0])
stretches = np.arange(5, 26) / 10  # the square roots of the first weight
start_stretch = 2.0

x, y = map(np.asarray, (x, y))
if x.shape != (2,) or y.shape != (2,) or not x.any():
    raise ValueError("x and y must have 2 entries each, and x cannot be zero.")
if abs(np.linalg.det([x, y])) <= 0.05 * np.linalg.norm(x) * np.linalg.norm(y):
    raise ValueError("y must point at least 3 degrees away from the line of x.")
if not 0.1 <= min(stretches) <= max(stretches) <= 10:
    raise ValueError("stretches must be from 0.1 to 10.")

# %%
# Multiply each row by the root of its weight and solve as usual. The points at the
# same weighted distance from the data as the fit form a circle in the stretched space,
# and so an ellipse in the original one.
turns = np.linspace(0, 2 * np.pi, 61)
circle = np.column_stack([np.cos(turns), np.sin(turns)])
decimals = max(0, int(np.ceil(2 - np.log10(np.linalg.norm(y) / np.linalg.norm(x)))))
unweighted = linreg.solve(x[:, None], y)[0]


def frame(stretch: float) -> list[Scene]:
    roots = np.array([stretch, 1.0])
    b = linreg.solve((roots * x)[:, None], roots * y)[0]
    contour = y + np.linalg.norm(roots * (y - b * x)) * circle / roots

    plain = Scene(title="As measured", xlabel="$y_1$", ylabel="$y_2$", equal=True)
    stretched = Scene(
        title="Stretched", xlabel=r"$y_1\sqrt{w_1}$", ylabel="$y_2$", equal=True
    )
    for scene, scale in (plain, np.ones(2)), (stretched, roots):
        tip, foot = scale * y, scale * b * x
        scene.polygon(scale * contour, "residual", tint=0.07, width=0.5)
        scene.line(0, scale * x, "predictor", label="line of $x$")
        scene.arrow(0, tip, label="$y$")
        scene.arrow(0, foot, "fitted", label=r"$\hat y$", away=tip)
        scene.path([foot, tip], "residual", label="$e$", at=0.3, away=0)
        scene.height = 1.15
    plain.path([y, unweighted * x], dashed=True)
    plain.right_angle(unweighted * x, 0, y)
    stretched.right_angle(roots * b * x, 0, roots * y)
    stretched.handle(roots * y, "stretch")
    plain.readout("weighted $b$", f"{b:.{decimals}f}", "fitted")
    plain.readout("unweighted $b$", f"{unweighted:.{decimals}f}", "guide")
    return [plain, stretched]


live = Live(
    frame,
    "Give the first observation more weight, and the fit slides towards its value.",
    stretch=slider("Weight $w_1$", stretches, start_stretch, lambda s: f"{s * s:.2f}"),
)
figures.draw(live)
plt.show()
