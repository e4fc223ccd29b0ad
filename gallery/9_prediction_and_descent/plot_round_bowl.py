r"""
Why scaling helps
=================

The columns set the shape of the bowl. Unequal lengths make it narrow, and so does a
small angle. In a narrow bowl, even the best learning rate is slow.

:alt: First, two columns of unequal length in their plane, and a path that zigzags
   towards the fit. Second, the same path crossing and recrossing a narrow valley of
   elliptical contours.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

fitted = np.array([2.8, 1.2])  # in the plane, where the first column is (1, 0)
lengths = [0.5, 0.75, 1, 1.5, 2, 3]  # of the second column
angles = range(30, 91, 15)  # between the columns, in degrees
start = (3, 60)  # a length and an angle
steps = 12

fitted = np.asarray(fitted, dtype=float)
if fitted.shape != (2,) or not 0.5 <= np.linalg.norm(fitted) <= 10:
    raise ValueError("fitted needs 2 entries, and a length of 0.5 to 10.")
if not 0.1 <= min(lengths) <= max(lengths) <= 10 or steps < 1:
    raise ValueError("lengths must be from 0.1 to 10, and steps at least 1.")
if not 0 < min(angles) <= max(angles) < 180:
    raise ValueError("angles must lie between 0 and 180.")

# %%
# The plane and the fit never change, only the columns that describe them. Each walk
# starts from zero, at the rate that is best in the long run.
turns = np.linspace(0, 2 * np.pi, 41)
circle = np.column_stack([np.cos(turns), np.sin(turns)])


def frame(length: float, angle: float) -> list[Scene]:
    radians = np.radians(angle)
    X = np.column_stack([[1, 0], length * np.array([np.cos(radians), np.sin(radians)])])
    b = np.linalg.solve(X, fitted)
    _, s, axes = np.linalg.svd(X)
    rate = 2 / (s @ s)
    path = [np.zeros(2)]
    for _ in range(steps):
        path.append(path[-1] + rate * X.T @ (fitted - X @ path[-1]))

    plane = Scene(title=f"{steps} steps in the plane")
    plane.path(path @ X.T, "rival", width=0.6)
    plane.dots(path @ X.T, "rival", radius=1.8)
    plane.arrow(0, X[:, 0], "predictor", label="$x_1$", width=1.3)
    plane.arrow(0, X[:, 1], "predictor", label="$x_2$", width=1.3)
    plane.dots(fitted, "fitted", label=r"$\hat y$", away=0, radius=3.5)
    plane.handle(X[:, 1], "length", "angle", role="predictor")

    # The bowl is centred on its lowest point, and scaled so that zero is 1 away.
    gaps = (path - b) / np.linalg.norm(b)
    ellipse = np.linalg.norm(X @ gaps[0]) * circle / s @ axes
    bowl = Scene(title="The same steps in the bowl", xlim=(-1.2, 1.2), ylim=(-1.2, 1.2))
    for level in np.arange(1, 4) / 3:
        bowl.path(level * ellipse, "residual", width=0.45, opacity=0.5)
    bowl.path(gaps, "rival", width=0.6)
    bowl.dots(gaps, "rival", radius=1.8)
    bowl.label(gaps[0], "start", "rival", away=0)
    bowl.dots([0, 0], "fitted", label="$b$", away=gaps[0], radius=3.5)
    kappa = s[0] / s[1]
    bowl.readout(r"$\kappa$", f"{kappa:.2f}", "predictor")
    factor = (kappa**2 - 1) / (kappa**2 + 1)
    bowl.readout("Each step multiplies the gap by", f"{factor:.2f}", "rival")
    return [plane, bowl]


live = Live(
    frame,
    "Drag the tip of the second column, and watch the shape of the bowl.",
    length=slider("Length of $x_2$", lengths, start[0]),
    angle=slider("Angle φ", angles, start[1], "{}°"),
)
figures.draw(live)
plt.show()
