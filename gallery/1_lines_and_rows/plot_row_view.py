r"""
The row view
============

Each equation in two unknowns is a line. Three equations have a solution only if their
three lines share a point.

:alt: Two panels, each with three lines. In the first, all three pass through one point,
   the solution. In the second they cross in pairs and enclose a triangle, with the
   least squares point inside it.
"""

import matplotlib.pyplot as plt

from linreg import diagrams, figures

A = [[1, 2], [2, 1], [2, -3]]
b_solvable = [2.5, 2, -2]
b = [0, 2, -4]

# %%
# For one system, ``figures.row_view(A, b)`` is all that you need: see
# :func:`linreg.figures.row_view`. To set two side by side, make a scene of each and
# draw them together, on the same axes.
first, second = diagrams.row_view(A, b_solvable), diagrams.row_view(A, b)
xs, ys = sorted(first.xlim + second.xlim), sorted(first.ylim + second.ylim)
for number, scene in enumerate([first, second], 1):
    scene.xlim, scene.ylim = (xs[0], xs[-1]), (ys[0], ys[-1])
    scene.title = f"System {number}. {scene.title}"
figures.draw([first, second])
plt.show()
