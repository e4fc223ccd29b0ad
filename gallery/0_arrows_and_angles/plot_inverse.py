r"""
When a matrix cannot be undone
==============================

An inverse leads from a mix of the columns back to its weights. When the columns fall on
one line, different weights make the same mix, and there is no way back.

:alt: A slanting grid runs along the two columns of X, with one cell tinted. Two marks
   on it, Xc and Xd, are the mixes that two different sets of weights make.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

X = [[2, -1], [1, 1]]

X = np.asarray(X)
lengths = np.linalg.norm(X, axis=0)
if X.shape != (2, 2) or not abs(np.linalg.det(X)) > 0.15 * lengths.prod():
    raise ValueError("X must have 2 rows and 2 columns, not close to one line.")
if lengths.max() > 4 * lengths.min() or abs(X[0, 0]) < lengths[0] / 4:
    raise ValueError(
        "The columns need lengths within a factor of 4, and the first cannot be near "
        "upright: rescale them, or swap the rows."
    )

# %%
# The slider moves the last entry of :math:`X`. At one value the second column is a
# multiple of the first, and then :math:`X` sends :math:`c - d` to zero.
flat = X[0, 1] * X[1, 0] / X[0, 0]
entries = flat + (X[1, 1] - flat) * np.arange(-3, 7) / 6
half = np.array([-X[0, 1], X[0, 0]]) / abs(X[0]).max()
c, d = np.add([0.5, 0], [half, -half])

# %%
# Each line of the slanting grid is :math:`X` times a line of the squared paper.
rulings = np.arange(-1, 2)
starts = np.column_stack([rulings, np.full(len(rulings), rulings[0])])
starts, ends = (np.vstack([p, p[:, ::-1]]) for p in (starts, starts * [1, -1]))
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def frame(last: float) -> Scene:
    """Show the grid and the two mixes of the matrix with this last entry."""
    matrix = np.array([X[0], [X[1, 0], last]])
    scene = Scene(title="Flattened: no inverse" if last == flat else "")
    scene.segments(starts @ matrix.T, ends @ matrix.T, width=0.5, opacity=0.5)
    scene.polygon(SQUARE @ matrix.T, "predictor", tint=0.15)
    for j, column in enumerate(matrix.T, 1):
        scene.arrow(0, column, "predictor", label=f"$x_{j}$")
    scene.dots(matrix @ d, "accent", label="$Xd$", radius=5, marker="square")
    scene.dots(matrix @ c, "rival", label="$Xc$", away=matrix @ d, radius=3)
    scene.dots(0)
    scene.handle(matrix[:, 1], "last", role="predictor")
    scene.readout("$x_2$", f"{X[0, 1]:zg}, {last:z.4g}", "predictor")
    scene.readout("Determinant", f"{X[0, 0] * (last - flat):z.4g}")
    return scene


hint = "Drag the tip of the second column, and watch the two marked points."
last = slider("Last entry of $X$", entries, X[1, 1], "{:z.4g}")
figures.draw(Live(frame, hint, last=last))
plt.show()
