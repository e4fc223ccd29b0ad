r"""
One right angle for each column
===============================

The residual is perpendicular to the whole plane of the columns exactly when it is
perpendicular to each of them. Each of those right angles is one normal equation.

:alt: The ones vector and x span a plane, and y rises above it. The residual e stands
   upright between the fit and y. A dashed copy of e stands at the origin, where it
   makes one right angle with the ones vector and another with x.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures

x = np.array([0, 1, 2])  # three observations
y = np.array([1, 5, 3])

# %%
# The columns of :math:`X` are the ones vector and :math:`\predictor{x}`. Both have
# a dot product of zero with the residual.
model = linreg.fit(x, y)
fitted, e = model.fitted, model.residuals
ones = np.ones(3)
print("The two dot products are zero:", np.allclose([ones @ e, x @ e], 0))

# %%
# A vector is the same wherever it starts, so slide a copy of :math:`\residual{e}` to
# the origin, where it meets both columns.
normal = np.cross(ones, x)
up = normal if normal @ e >= 0 else -normal
scene = Scene(up=up, right=fitted, elev=28, azim=-66)
scene.plane(ones, np.cross(normal, ones), [ones, x, fitted])
size = 0.22 * np.linalg.norm(e)
for column, name in (ones, r"$\mathbf{1}$"), (x, "$x$"):
    scene.arrow(0, column, "predictor", label=name)
    scene.right_angle(0, column, e, "predictor", size=size)
scene.arrow(0, e, "residual", label="$e$", dashed=True)
scene.arrow(0, y, "data", label="$y$")
scene.arrow(0, fitted, "fitted", label=r"$\hat{y} = Xb$")
scene.arrow(fitted, y, "residual", label="$e$", at=0.4, away=0)
scene.right_angle(fitted, 0, y)
figures.draw(scene)
plt.show()
