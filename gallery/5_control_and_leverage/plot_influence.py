r"""
How hard one point can pull
===========================

A point moves the line only if it has both leverage and a surprise to offer. Cook's
distance measures the two together.

:alt: A rising cloud of points, and one more far to the right and well below their
   trend. The line fitted to all the points is dragged down towards it. A dashed
   line, fitted without it, passes high above it.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

rng = np.random.default_rng(11)
x = np.linspace(1, 7, 10)
y = 2 + 0.5 * x + rng.normal(0, 0.6, len(x))

x, y = map(np.asarray, (x, y))
if len(x) != len(y) or not (np.ptp(x) > 0 and np.ptp(y) > 0):
    raise ValueError("x and y must vary and be equally long, with none missing.")
if len(x) < 3:
    raise ValueError(
        "Cook's distance needs 3 or more points besides the one that roams."
    )

# %%
# One more point roams over a grid. Its place is given by its distance from the other
# points' mean, and by its miss from the line that they would choose without it.
without = linreg.fit(x, y)
places = x.mean() + np.ptp(x) * np.arange(-3, 9) / 6
misses = np.ptp(y) * np.arange(-7, 4) / 5
x_decimals = max(0, int(np.ceil(1 - np.log10(np.ptp(x)))))
y_decimals = max(0, int(np.ceil(1 - np.log10(np.ptp(y)))))
span = np.array([min(x.min(), places[0]), places[-1]])


def frame(place: float, miss: float) -> Scene:
    expected = without.coef @ [1, place]
    point = [place, expected + miss]
    model = linreg.fit(np.append(x, place), np.append(y, point[1]))
    foot = [place, model.fitted[-1]]

    scene = Scene(xlabel="$x$", ylabel="$y$", height=1.2)
    rival = np.column_stack([span, without.predict(span)])
    scene.path(rival, "rival", dashed=True, label="without it", at=0.75, away=point)
    scene.path(np.column_stack([span, model.predict(span)]), "fitted")
    roomy = abs(foot[1] - expected) > 0.4 * np.ptp(y)
    pull = "$h_i m_i$" if roomy else ""
    scene.path([foot, [place, expected]], dashed=True, label=pull)
    scene.path([foot, point], "residual", label="$e_i$" if miss else "")
    scene.dots(np.column_stack([x, y]))
    scene.dots(point, radius=4, marker="square")
    scene.handle(point, "place", "miss")
    scene.readout("Leverage $h_i$", f"{model.leverage[-1]:.2f}", "fitted")
    scene.readout("Residual", f"{model.residuals[-1]:z.{y_decimals + 1}f}", "residual")
    scene.readout("Cook’s distance", f"{model.cooks_distance[-1]:.2f}")
    return scene


live = Live(
    frame,
    "Drag the square up and down, first out here and then in the middle of the cloud.",
    place=slider("Place $x_i$", places, places[-1], f"{{:z.{x_decimals}f}}"),
    miss=slider("Miss $m_i$", misses, misses[0], f"{{:z.{y_decimals}f}}"),
)
figures.draw(live)
plt.show()
