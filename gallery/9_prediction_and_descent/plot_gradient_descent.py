r"""
Gradient descent
================

Each step goes straight downhill in the bowl of squared error. In the plane of the
columns, the same walk closes in on the foot of the perpendicular, unless its steps are
too long.

:alt: First, a path that zigzags down elliptical contours towards the least squares
   coefficients. Second, the same path in the plane of the columns, where the contours
   are circles round the fit.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([0, 1, 2])
y = np.array([1, 5, 3])
most_steps = 20

x, y = np.asarray(x), np.asarray(y)
if len(x) != len(y) or np.ptp(x) == 0 or not 2 <= most_steps <= 60:
    raise ValueError("x must vary and match y, and most_steps must be from 2 to 60.")
X = np.column_stack([np.ones(len(x)), x])
if np.linalg.cond(X) > 15:
    raise ValueError(
        "The bowl is too narrow to see: centre x, and scale it to about 1."
    )
b = linreg.solve(X, y)
if not 0.5 <= np.linalg.norm(b) <= 12:
    raise ValueError("The fit is drawn beside the columns: rescale y for a b near 1.")


# %%
# Start from zero, and keep adding a multiple of :math:`X'r`. The learning rates on
# offer include the best in the long run, and go a little past the limit
# :math:`2/s_1^2`.
def walk(rate: float, steps: int) -> np.ndarray:
    path = [np.zeros(2)]
    for _ in range(steps):
        path.append(path[-1] + rate * X.T @ (y - X @ path[-1]))
    return np.array(path)


s = np.linalg.svd(X, compute_uv=False)
limit, best_rate = 2 / s[0] ** 2, 2 / (s @ s)
rates = best_rate * np.arange(1, int(10 * limit / best_rate) + 3) / 10

# %%
# With :math:`X = QR`, the point :math:`Xc` has the coordinates :math:`Rc` in the plane.
# The contours there are circles round the fit.
R = np.linalg.qr(X, mode="r")
R *= np.sign(R.diagonal())[:, None]
turns = np.linspace(0, 2 * np.pi, 73)
circle = np.linalg.norm(R @ b) * np.column_stack([np.cos(turns), np.sin(turns)])
ellipse = circle @ np.linalg.inv(R).T
seen = np.vstack([walk(0.97 * limit, 3), b])
decimals = max(0, int(np.ceil(3 - np.log10(y @ y))))


def frame(rate: float, steps: int) -> list[Scene]:
    path = walk(rate, steps)
    bowl = Scene(title="In the bowl", xlabel="intercept", ylabel="slope", equal=True)
    plane = Scene(title="In the plane, from above")
    for scene, to, best, name in [
        (bowl, np.eye(2), "$b$", "$c$"),
        (plane, R.T, r"$\hat y$", "$Xc$"),
    ]:
        view = np.vstack([seen @ to, to, (b + 0.4 * ellipse) @ to])
        pad = 0.1 * np.ptp(view, axis=0).max()
        scene.xlim, scene.ylim = zip(view.min(0) - pad, view.max(0) + pad, strict=True)
        for level in np.arange(1, 6) / 5:
            scene.path((b + level * ellipse) @ to, "residual", width=0.45, opacity=0.5)
        if scene is plane:
            scene.arrow(0, R[:, 0], "predictor", label=r"$\mathbf{1}$")
            scene.arrow(0, R[:, 1], "predictor", label="$x$")
            first = R[:, 0] * path[1, 0]
            scene.path([0, first, R @ path[1]], "predictor", dashed=True, width=0.7)
        stops = path @ to
        inside = ((view.min(0) - pad < stops) & (stops < view.max(0) + pad)).all(axis=1)
        scene.path(stops, "rival", width=0.7)
        scene.dots(stops[inside], "rival", radius=1.8)
        scene.dots(b @ to, "fitted", label=best, away=stops[-1], radius=3.5)
        if inside[-1]:
            scene.dots(stops[-1], "rival", label=name, away=b @ to, radius=3.5)
    miss, e = y - X @ path[-1], y - X @ b
    bowl.readout("Squared error", f"{miss @ miss:.{decimals}f}", "rival")
    bowl.readout("Least possible", f"{e @ e:.{decimals}f}", "fitted")
    return [bowl, plane]


live = Live(
    frame,
    "Take more steps. Then try a small rate, and the largest.",
    rate=slider("Learning rate η", rates, best_rate, "{:.3g}"),
    steps=slider("Steps", range(1, most_steps + 1), 5),
)
figures.draw(live)
plt.show()
