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

x = np.array([0, 1, 2])
y = np.array([1, 5, 3])

x, y = map(np.asarray, (x, y))
if len(x) != len(y) or len(x) < 3 or np.isnan([x, y]).any():
    raise ValueError("x and y must be equally long: 3 or more, none missing.")
if x.std() <= 0.1 * abs(x.mean()):
    raise ValueError(
        "x is too near the ones vector: it must vary, so subtract its mean."
    )

# %%
# The columns of :math:`X` are the ones vector and :math:`\predictor{x}`. Both have
# a dot product of zero with the residual.
model = linreg.fit(x, y)
fitted, e = model.fitted, model.residuals
if np.linalg.norm(e) <= 0.05 * np.linalg.norm(y):
    raise ValueError(
        "y must stand clear of the plane. If it is far from zero, subtract its mean."
    )
ones = np.ones(len(x))
cosines = [v @ e / np.linalg.norm(v) / np.linalg.norm(e) for v in (ones, x)]
print("The two dot products are zero:", np.allclose(cosines, 0))

if len(y) > 3:  # Three coordinates can keep every length and angle.
    basis = np.linalg.qr(np.column_stack([ones, x, e])).Q
    ones, x, y, fitted, e = [ones, x, y, fitted, e] @ basis

# %%
# A vector is the same wherever it starts, so slide a copy of :math:`\residual{e}` to
# the origin, where it meets both columns.
normal = np.cross(ones, x)
up = normal if normal @ e >= 0 else -normal
scene = Scene(up=up, right=fitted, elev=28, azim=-66)

# A column far longer or shorter than y is drawn times a power of ten.
powers = [
    round(np.log10(0.5 * np.linalg.norm(y) / np.linalg.norm(v))) for v in (ones, x)
]
tips = 10.0 ** np.c_[powers] * [ones, x]
scene.plane(ones, np.cross(normal, ones), [*tips, fitted])
size = min(0.22 * np.linalg.norm(e), *(0.6 * np.linalg.norm(tips, axis=1)))
for tip, power, name in zip(tips, powers, [r"\mathbf{1}", "x"], strict=True):
    factor = rf"10^{{{power}}}\," if power else ""
    scene.arrow(0, tip, "predictor", label=f"${factor}{name}$")
    scene.right_angle(0, tip, e, "predictor", size=size)
scene.arrow(0, e, "residual", label="$e$", dashed=True)
scene.arrow(0, y, "data", label="$y$")
scene.arrow(0, fitted, "fitted", label=r"$\hat{y} = Xb$")
scene.arrow(fitted, y, "residual", label="$e$", at=0.4, away=0)
scene.right_angle(fitted, 0, y)
figures.draw(scene)
plt.show()
