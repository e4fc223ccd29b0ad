r"""
A line, a bowl and a plane
==========================

One choice of intercept and slope is a line among the data, a point in the bowl of
squared error, and a vector in the plane of the columns. All three are best at once.

:alt: Three panels show one candidate. In the first it is a line that misses three
   data points. In the second it is a point on elliptical contours, with an arrow
   pointing downhill. In the third it is a vector in a plane, joined to y by a
   slanting miss, while the least squares fit lies straight below y.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([0, 1, 2])  # three observations
y = np.array([1, 5, 3])
step = 0.1  # between one candidate coefficient and the next
steps = np.arange(-10, 11)  # the candidates, counted from the best
start = (-1, 9)  # the first candidate, counted in the same way

x, y, steps = map(np.asarray, (x, y, steps))
if len(x) != 3 or len(y) != 3 or np.ptp(x) == 0:
    raise ValueError("x and y must have 3 entries each, and x must vary.")
if np.linalg.cond(np.column_stack([np.ones(3), x])) > 15:
    raise ValueError(
        "x is drawn beside the ones vector: centre it, and scale it to about 1."
    )
if not 0.5 <= np.linalg.norm(y) <= 20:
    raise ValueError(
        "y is drawn beside the ones vector: scale it to a length of 0.5 to 20."
    )
if step < 0.01 or not 0.2 <= step * abs(steps).max() <= 10 or 0 not in steps:
    raise ValueError(
        "step must be 0.01 or more, and steps must hold 0 and reach 0.2 to 10 from it."
    )

# %%
# A candidate :math:`\rival{c}` misses by :math:`r = y - X\rival{c}`. The normal
# equations ask for :math:`X'r = 0`.
model = linreg.fit(x, y)
b, fitted = model.coef, model.fitted
ones = np.ones(3)
X = np.column_stack([ones, x])
reach = step * abs(steps).max()


def line_panel(c: np.ndarray) -> Scene:
    """Draw the candidate as a line among the data."""
    scene = Scene(title="A line", xlabel="$x$", ylabel="$y$")
    scene.xticks = {value: f"{value:g}" for value in x}
    scene.line([0, b[0]], [1, b[1]], "fitted", label="best", dashed=True, width=0.6)
    scene.line([0, c[0]], [1, c[1]], "rival")
    points, feet = np.column_stack([x, y]), np.column_stack([x, X @ c])
    scene.segments(feet, points, "residual")
    scene.dots(points, radius=3.5)
    if x.min() * x.max() > 0:  # Keep the intercept in view.
        scene.dots([0, c[0]], "rival")
    scene.handle([0, c[0]], "c0", role="rival")
    far = 0.85 * x[abs(x).argmax()]
    scene.handle([far, c[0] + c[1] * far], "c1", role="rival")
    return scene


# %%
# The squared error exceeds its least value by :math:`\|X(c - b)\|^2`. With
# :math:`X = QR`, a contour is therefore a circle, mapped through :math:`R^{-1}`.
turns = np.linspace(0, 2 * np.pi, 73)
R = np.linalg.qr(X, mode="r")
ellipse = np.linalg.solve(R, [np.cos(turns), np.sin(turns)]).T
spacing = 0.4 * reach * np.linalg.norm(R, -2)


def bowl_panel(c: np.ndarray) -> Scene:
    """Draw the candidate as a point on the contours of the squared error."""
    scene = Scene(title="A point in the bowl", xlabel="intercept", ylabel="slope")
    scene.xlim, scene.ylim = ((v - 1.15 * reach, v + 1.15 * reach) for v in b)
    scene.equal = True
    for level in range(1, 11):
        contour = b + level * spacing * ellipse
        scene.path(contour, "residual", width=0.5, opacity=0.9 - 0.07 * level)
    scene.dots(b, "fitted", label="$b$", away=c, radius=3.5)
    downhill, distance = X.T @ (y - X @ c), np.linalg.norm(c - b)
    if distance:  # To scale, the arrow would vanish along the valley of the bowl.
        shown = 0.5 * distance * downhill / np.linalg.norm(downhill)
        scene.arrow(c, c + shown, "rival")
    scene.dots(c, "rival", label="$c$", away=b, radius=3.5)
    scene.handle(c, "c0", "c1", role="rival")
    return scene


# %%
# The plane is laid level, and drawn large enough to hold every candidate.
normal = np.cross(ones, x)
up = normal if normal @ y >= 0 else -normal
east = fitted if np.linalg.norm(fitted) > 1e-9 else ones
extremes = (b + reach * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])) @ X.T


def plane_panel(c: np.ndarray) -> Scene:
    """Draw the candidate as a vector in the plane of the columns."""
    scene = Scene(title="A vector in the plane", up=up, right=east, elev=34, azim=-96)
    scene.plane(east, np.cross(normal, east), extremes)
    scene.arrow(0, ones, "predictor", label=r"$\mathbf{1}$")
    scene.arrow(0, x, "predictor", label="$x$")
    scene.path([y, fitted], dashed=True)
    scene.path([0, fitted], "fitted", dashed=True, width=0.6)
    scene.dots(fitted, "fitted", label="$Xb$", away=0, radius=3.5)
    scene.right_angle(fitted, 0, y)
    scene.arrow(0, y, "data", label="$y$")
    scene.arrow(0, X @ c, "rival", label="$Xc$")
    scene.path([X @ c, y], "residual", label="$r$", away=0)
    scene.handle(X @ c, "c0", "c1", role="rival")
    return scene


def frame(c0: float, c1: float) -> list[Scene]:
    """Show one candidate in all three spaces."""
    c = np.array([c0, c1])
    miss = y - X @ c
    line, bowl, plane = line_panel(c), bowl_panel(c), plane_panel(c)
    bowl.readout("Squared error", f"{miss @ miss:.2f}", "residual")
    plane.readout(r"$\mathbf{1}'r$", f"{ones @ miss:z.2f}", "rival")
    plane.readout("$x'r$", f"{x @ miss:z.2f}", "rival")
    return [line, bowl, plane]


c0s, c1s = b[:, None] + step * steps
first = b + step * np.array(start)
live = Live(
    frame,
    "Drag the candidate in any panel until both dot products are zero.",
    c0=slider("Intercept $c_0$", c0s, first[0], "{:z.2f}"),
    c1=slider("Slope $c_1$", c1s, first[1], "{:z.2f}"),
)
figures.draw(live)
plt.show()
