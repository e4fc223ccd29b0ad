r"""
A p-value is an area
====================

Normal noise points in every direction alike. The p-value is the share of all
directions that lie at least as close to the predictor's line as the data does.

:alt: A wire sphere sprinkled evenly with dots, and the line of the predictor through
   its middle. The data vector ends on the rim of a cap round that line. The dots in
   this cap and the opposite one are drawn larger.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures

x = [1, 2, 3, 4]  # four observations, so that centred vectors have three dimensions
y = [1, 3, 2, 4]
samples = 250

if len(x) != 4 or len(y) != 4 or np.ptp(x) == 0 or np.ptp(y) == 0:
    raise ValueError("x and y must have 4 entries each, and both must vary.")

# %%
# Turn the centred space so that the predictor lies along the first axis and the
# residual along the third. Then draw samples of pure noise, centre them, and keep
# only their directions.
fit = linreg.fit(x, y)
basis = np.linalg.qr(
    np.column_stack([np.ones(4), x, fit.residuals]), mode="complete"
).Q[:, [1, 3, 2]]
basis[:, ::2] *= np.where(np.array(y) @ basis[:, ::2] < 0, -1, 1)
noise = np.random.default_rng(4).normal(size=(samples, 4)) @ basis
directions = noise / np.linalg.norm(noise, axis=1, keepdims=True)
cosine, sine = np.sqrt(fit.r2), np.sqrt(1 - fit.r2)
as_close = abs(directions[:, 0]) >= cosine
print(f"{as_close.sum()} of {samples} lie as close as the data")

# %%
turns = np.linspace(0, 2 * np.pi, 49)


def ring(along: float) -> np.ndarray:
    radius = np.sqrt(1 - along**2)
    return np.column_stack(
        [np.full_like(turns, along), radius * np.cos(turns), radius * np.sin(turns)]
    )


scene = Scene(
    elev=10, azim=-78, height=1.1, views={"side on": (0, -90), "along x": (0, 0)}
)
for order in [0, 1, 2], [1, 0, 2], [1, 2, 0]:
    scene.path(ring(0)[:, order], opacity=0.5)
for side in 1, -1:
    scene.path(ring(side * cosine), "accent", width=0.8)
    # Each cap is a dome, tinted a petal at a time from its pole to its rim.
    angles = np.linspace(0, np.arccos(cosine), 7)
    dome = np.array([ring(side * along) for along in np.cos(angles)])
    for k in range(0, len(turns) - 1, 4):
        petal = np.vstack([dome[:, k], dome[-1, k : k + 4], dome[::-1, k + 4]])
        scene.polygon(petal, "accent", tint=0.13)
scene.dots(directions[~as_close], "guide", radius=1.2, opacity=0.6)
scene.dots(directions[as_close], "accent", radius=2.1)
tip = [cosine, 0, sine]
scene.path([[-1.4, 0, 0], [1.4, 0, 0]], "predictor", label="line of $x$", at=0.97)
scene.arrow(0, tip, label="$y$")
scene.arc(0, [1, 0, 0], tip, label=r"$\theta$", radius=0.38)
figures.draw(scene)
plt.show()
