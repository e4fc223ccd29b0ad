r"""
One fit, many routes
====================

Three columns that lie in one plane give one fit, but no end of coefficients that
reach it. The shortest set of coefficients is found at a right angle.

:alt: First, three column vectors in one plane, the vector y above it, and a route
   of three steps, one along each column, from the origin to the shadow of y. Second,
   the space of coefficients, where all the solutions form a line and the shortest
   meets that line at a right angle.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x1 = np.array([2.0, 0, 0])
x2 = np.array([-1.0, 2, 0])
y = np.array([3.6, 3.6, 2.4])

x1, x2, y = map(np.asarray, (x1, x2, y))
if not len(x1) == len(x2) == len(y) >= 3 or np.isnan([x1, x2, y]).any():
    raise ValueError("x1, x2 and y must be equally long: 3 or more, none missing.")
if np.linalg.matrix_rank([x1, x2]) < 2:
    raise ValueError("x1 and x2 must span a plane, so they cannot be parallel.")
lengths = np.linalg.norm([x1, x2, y], axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale x1, x2 and y to lengths within a factor of 8.")
if len(y) > 3:  # Three coordinates can keep every length and angle.
    x1, x2, y = np.linalg.qr(np.column_stack([x1, x2, y]), mode="r").T

# %%
# The third column is the sum of the other two, so the mix :math:`v = (1, 1, -1)`
# goes nowhere: :math:`Xv = 0`. Any multiple of it can be added to a solution. The
# singular value decomposition gives the solution that holds none of it.
X = np.column_stack([x1, x2, x1 + x2])
v = np.array([1.0, 1, -1])
fitted = X[:, :2] @ linreg.solve(X[:, :2], y)
if np.linalg.norm(fitted) < 0.1 * np.linalg.norm(y):
    raise ValueError("y needs a shadow: it is too near a right angle to x1 and x2.")
shortest = np.linalg.pinv(X, rcond=1e-10) @ y
print("the shortest coefficients:", shortest.round(3))

shifts = np.linspace(-0.8, 0.8, 25) * abs(shortest).max()
decimals = max(0, int(np.ceil(2 - np.log10(np.linalg.norm(y)))))
b_decimals = max(0, int(np.ceil(1 - np.log10(abs(shortest).max()))))


def route(b: np.ndarray) -> np.ndarray:
    """List the corners of the walk that takes each column b_j times."""
    return np.vstack([np.zeros(3), np.cumsum(b[:, None] * X.T, axis=0)])


normal = np.cross(x1, x2)
up = normal if normal @ y >= 0 else -normal
corners = np.vstack([X.T, *(route(shortest + t * v) for t in shifts[[0, -1]])])


def observation_space(b: np.ndarray) -> Scene:
    scene = Scene(title="The fit stays put", up=up, right=fitted)
    scene.elev, scene.azim = 37, -117
    scene.plane(x1, x2, corners)
    scene.path(route(b), "rival")
    scene.dots(route(b)[1:3], "rival")
    for j, column in enumerate(X.T, 1):
        scene.arrow(0, column, "predictor", label=f"$x_{j}$")
    scene.arrow(0, y, "data", label="$y$")
    scene.arrow(0, fitted, "fitted", label=r"$\hat{y}$")
    scene.path([fitted, y], "residual", label="$e$", away=0)
    scene.right_angle(fitted, 0, y)
    scene.handle(route(b)[1], "t", role="rival")
    return scene


# %%
# The coefficients live in a space of their own. The second panel is the flat slice
# of it that holds the origin and the line of solutions, so its lengths are true.
def coefficient_space(t: float) -> Scene:
    foot = np.array([0, np.linalg.norm(shortest)])
    step = np.array([np.linalg.norm(v), 0])
    ends = foot + 1.1 * np.outer(shifts[[0, -1]], step)
    scene = Scene(title="The coefficients do not")
    scene.path(ends, label="every solution", at=0.2, away=0)
    scene.arrow(0, foot + t * step, "rival", label="$b$")
    side = ends[0] if t < 0 else ends[1]
    scene.arrow(0, foot, "fitted", label="shortest", at=0.5, away=side)
    scene.right_angle(foot, 0, ends[0])
    scene.dots(0, label="$0$", away=foot)
    scene.handle(foot + t * step, "t", role="rival")
    return scene


def frame(t: float) -> list[Scene]:
    b = shortest + t * v
    left, right = observation_space(b), coefficient_space(t)
    entries = ", ".join(f"{entry:z.{b_decimals}f}" for entry in b)
    right.readout("$b$", f"({entries})", "rival")
    right.readout(r"$\|b\|$", f"{np.linalg.norm(b):.2f}", "rival")
    right.readout(r"$\|e\|$", f"{np.linalg.norm(y - X @ b):.{decimals}f}", "residual")
    return [left, right]


hint = "Slide b along the solutions: the route changes, but not its end."
shift = slider("Shift $t$", shifts, shifts[19], f"{{:z.{b_decimals}f}}")
figures.draw(Live(frame, hint, t=shift))
plt.show()
