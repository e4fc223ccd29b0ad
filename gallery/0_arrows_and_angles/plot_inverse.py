r"""
When a matrix cannot be undone
==============================

An inverse leads from a mix of the columns back to its weights. When the columns fall on
one line, different weights make the same mix, and there is no way back.

:alt: Two panels. In the first, points c and d lie on squared paper with one square
   tinted. In the second, the paper has become a slanting grid along the columns of X,
   the square is a parallelogram, and the points are at Xc and Xd.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

X = [[2, -1], [1, 1]]

X = np.asarray(X)
if X.shape != (2, 2) or np.linalg.matrix_rank(X) < 2:
    raise ValueError("X must have 2 rows and 2 columns, not along one line.")
lengths = np.linalg.norm(X, axis=0)
if lengths.max() > 4 * lengths.min() or abs(X[0, 0]) < lengths[0] / 4:
    raise ValueError(
        "The columns need lengths within a factor of 4, and the first cannot be near "
        "upright: rescale them, or swap the rows."
    )

# %%
# The slider moves the last entry of :math:`X`. At one value the second column is a
# multiple of the first, and then :math:`X` sends :math:`c - d` to zero.
flat = X[0, 1] * X[1, 0] / X[0, 0]
entries = flat + (X[1, 1] - flat) * np.arange(-4, 7) / 6
half = np.array([-X[0, 1], X[0, 0]]) / abs(X[0]).max()
c, d = np.add([0.5, 0], [half, -half])

rulings = np.arange(-1, 3)
starts = np.column_stack([rulings, np.full(len(rulings), rulings[0])])
ends = np.column_stack([rulings, np.full(len(rulings), rulings[-1])])
starts, ends = (np.vstack([p, p[:, ::-1]]) for p in (starts, ends))
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def panel(matrix: np.ndarray, name: str, title: str) -> Scene:
    """Draw where `matrix` takes the squared paper and the two points."""
    scene = Scene(title=title)
    scene.segments(starts @ matrix.T, ends @ matrix.T, width=0.5, opacity=0.4)
    scene.polygon(SQUARE @ matrix.T, "predictor", tint=0.15)
    scene.dots(matrix @ c, "rival", label=f"${name}c$", away=matrix @ d, radius=3)
    scene.dots(matrix @ d, "accent", label=f"${name}d$", radius=5, marker="ring")
    scene.dots(0, label="$O$", away=matrix @ [1, 1])
    return scene


def frame(last: float) -> list[Scene]:
    """Show the paper before and after the matrix with this last entry."""
    matrix = np.array([X[0], [X[1, 0], last]])
    title = "Flattened: no inverse" if last == flat else "After: $X^{-1}$ leads back"
    after = panel(matrix, "X", title)
    for j, column in enumerate(matrix.T, 1):
        after.arrow(0, column, "predictor", label=f"$x_{j}$")
    after.handle(matrix[:, 1], "last", role="predictor")
    after.readout("$x_2$", f"{X[0, 1]:zg}, {last:z.4g}", "predictor")
    after.readout("Determinant", f"{X[0, 0] * (last - flat):z.4g}")
    return [panel(np.eye(2), "", "Before multiplying by $X$"), after]


hint = "Drag the tip of the second column, and watch the two marked points."
last = slider("Last entry of $X$", entries, X[1, 1], "{:z.4g}")
figures.draw(Live(frame, hint, last=last))
plt.show()
