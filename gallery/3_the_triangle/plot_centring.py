r"""
Centring is a projection
========================

The closest constant vector to the data is their mean, repeated. Taking it away
leaves the centred data, in the plane perpendicular to the ones vector.

:alt: The ones vector stands upright on a level plane, the centred space. The vector y
   leans away from it. Its part along the ones vector is the mean, and its shadow on
   the plane is the centred y. The two parts meet at a right angle.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures

y = np.array([1, 5, 3])

y = np.asarray(y)
if not y.std() > 0.1 * abs(y.mean()):
    raise ValueError("y must vary by over a tenth of its mean, with none missing.")

# %%
# Project :math:`y` on the ones vector. The weight is the mean.
ones = np.ones(len(y))
mean = (ones @ y) / (ones @ ones)
level, centred = mean * ones, y - mean * ones
print("Mean:", mean, " Centred:", centred)

if len(y) != 3:  # Three coordinates can keep every length and angle.
    ones = np.array([0, 0, np.linalg.norm(ones)])
    centred = np.array([np.linalg.norm(centred), 0, 0])
    level, y = mean * ones, mean * ones + centred

# If the ones vector is far longer or shorter than y, it is drawn times a power of ten.
power = round(np.log10(0.5 * np.linalg.norm(y) / np.linalg.norm(ones)))
factor = rf"10^{{{power}}}\," if power else ""

# %%
# Stand the ones vector upright. The vectors whose entries sum to zero then lie level.
scene = Scene(up=ones, right=centred, elev=20, azim=-105, height=1.1)
across = np.cross(ones, centred) / np.linalg.norm(ones)
around = [1.5 * centred, -0.8 * centred, 0.9 * across, -0.9 * across]
scene.plane(centred, across, around, "guide", label="the centred space")
scene.path([0, 1.12 * level], "predictor", dashed=True, width=0.6)
name = rf"${factor}\mathbf{{1}}$"
scene.arrow(0, 10.0**power * ones, "predictor", label=name, away=y)
scene.path([level, y, centred], dashed=True)
scene.dots(level, "predictor", label=r"$\bar{y}\mathbf{1}$", away=y, radius=3)
scene.arrow(0, y, "data", label="$y$")
scene.arrow(0, centred, "data", label=r"$y - \bar{y}\mathbf{1}$")
scene.right_angle(level, 0, y)
scene.right_angle(centred, 0, y)
figures.draw(scene)
plt.show()
