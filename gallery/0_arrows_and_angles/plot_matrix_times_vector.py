r"""
A matrix times a vector
=======================

The entries of the vector say how much to take of each column. So a matrix carries
squared paper to a slanting grid, whose sides are its columns.

:alt: Two panels. In the first, a dashed walk on squared paper goes across and then up
   to the tip of c. In the second, the same walk on a slanting grid goes along the first
   column and then along the second, to the tip of Xc.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

X = [[2, -1], [1, 1]]
c = [1, 2]

X, c = map(np.asarray, (X, c))
if X.shape != (2, 2) or c.shape != (2,) or not c.any():
    raise ValueError(
        "X must have 2 rows and 2 columns, and c 2 entries, not both zero."
    )
lengths = np.linalg.norm(X, axis=0)
if not lengths.min() > lengths.max() / 4 or not 0.5 <= abs(c).max() <= 4:
    raise ValueError(
        "Rescale the columns of X to lengths within a factor of 4, "
        "and the larger entry of c to a size from 0.5 to 4."
    )

# %%
# Each line of the slanting grid is :math:`X` times a line of the squared paper.
reach = np.ceil(abs(c).max())
rulings = np.arange(-reach, reach + 1)
starts = np.column_stack([rulings, np.full(len(rulings), -reach)])
starts, ends = (np.vstack([p, p[:, ::-1]]) for p in (starts, starts * [1, -1]))
stops = np.array([np.linspace(-reach, reach, 9)] * 2)
stops[[0, 1], abs(stops - c[:, None]).argmin(axis=1)] = c


def panel(matrix: np.ndarray, weights: list[float], name: str) -> Scene:
    """Walk along the columns of `matrix`, as far as `weights` say."""
    tip = matrix @ weights
    tip[abs(tip) < 1e-12 * abs(matrix).max()] = 0  # rounding error
    scene = Scene(title=rf"${name} = ({tip[0]:zg},\ {{{tip[1]:zg}}})$")
    scene.segments(starts @ matrix.T, ends @ matrix.T, width=0.5, opacity=0.4)
    scene.path([0, weights[0] * matrix[:, 0], tip], "rival", dashed=True, width=0.8)
    scene.arrow(0, tip, "rival", label=f"${name}$")
    scene.dots(0)
    scene.handle(tip, "c1", "c2", role="rival")
    return scene


def frame(c1: float, c2: float) -> list[Scene]:
    """Show the weights, and the mix of columns that they make."""
    before, after = panel(np.eye(2), [c1, c2], "c"), panel(X, [c1, c2], "Xc")
    after.xlabel, after.ylabel, after.equal = "", "", True
    for j, column in enumerate(X.T, 1):
        after.arrow(0, column, "predictor", label=f"$x_{j}$")
    return [before, after]


live = Live(
    frame,
    "Drag either tip. It is the same walk, on different paper.",
    c1=slider("$c_1$", stops[0], c[0]),
    c2=slider("$c_2$", stops[1], c[1]),
)
figures.draw(live)
plt.show()
