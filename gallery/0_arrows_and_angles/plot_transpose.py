r"""
The transpose takes dot products
================================

The transpose of a matrix, times a vector, lists that vector's dot products with the
columns. An entry is zero when the vector is perpendicular to that column.

:alt: An arrow v and two column arrows start at the origin. Dashed perpendiculars drop
   from the tip of v, and mark its shadow on the line of each column.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

X = [[2, -1], [1, 1]]
v = [2, 3]

X, v = map(np.asarray, (X, v))
if X.shape != (2, 2) or v.shape != (2,):
    raise ValueError("X must have 2 rows and 2 columns, and v must have 2 entries.")
lengths = np.linalg.norm([*X.T, v], axis=1)
if not lengths.min() > lengths.max() / 5:
    raise ValueError("Rescale v and the columns of X to lengths within a factor of 5.")

# %%
# Each dot product is the length of a column times the shadow of :math:`v` on it.
step = float(f"{abs(v).max() / 3:.1g}")
stops = step * np.array([np.arange(-3, 4)] * 2)
stops[[0, 1], abs(stops - v[:, None]).argmin(axis=1)] = v


def frame(across: float, up: float) -> Scene:
    """Take the dot product of the vector (`across`, `up`) with each column."""
    tip = np.array([across, up])
    dots = X.T @ tip
    dots[abs(dots) < 1e-12 * lengths.max() ** 2] = 0
    entries = ", ".join(f"{dot:zg}" for dot in dots).replace("-", "\N{MINUS SIGN}")
    scene = Scene(title=f"$X'v$ = ({entries})")
    for j, (column, dot) in enumerate(zip(X.T, dots, strict=True), 1):
        foot = dot / (column @ column) * column
        scene.line([0, 0], column, opacity=0.5)
        scene.path([0, foot], "fitted", width=2.4, opacity=0.3)
        scene.path([tip, foot], dashed=True)
        scene.right_angle(foot, foot - column, tip, size=0.3 * step)
        scene.arrow(0, column, "predictor", label=f"$x_{j}$", away=tip)
        scene.readout(f"$x_{j}'v$", f"{dot:zg}", "fitted")
    scene.arrow(0, tip, "data", label="$v$")
    scene.dots(0)
    scene.handle(tip, "across", "up")
    return scene


live = Live(
    frame,
    "Drag the tip of v. Can you make one entry zero? Both?",
    across=slider("$v_1$", stops[0], v[0]),
    up=slider("$v_2$", stops[1], v[1]),
)
figures.draw(live)
plt.show()
