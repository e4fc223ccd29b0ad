r"""
Balance is a right angle
========================

Two factors give two routes to one fit. In a balanced design the routes make a
rectangle, and a factor earns the same sum of squares whether it comes first or second.

:alt: First, a table of plots of land, fed or not and watered or not, with most of them
   on one diagonal. Second, the two centred indicators at an acute angle, and two routes
   to the fit, each with a right angle. The leg that belongs to feeding is long when it
   comes first, and short when it comes second.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

names = ["fed", "watered"]
effects = [3, 2]  # what each treatment adds to the yield
half = 12  # how many plots get each treatment, and how many do not

if half % 2 or not 4 <= half <= 16:
    raise ValueError("half must be an even number from 4 to 16.")
if len(effects) != 2 or not 0 < max(np.abs(effects)) <= 10 * min(np.abs(effects)):
    raise ValueError("This needs 2 effects, neither over 10 times the other.")
decimals = max(0, int(np.ceil(2 - np.log10(half * np.min(np.square(effects))))))

# %%
# Only the fit matters to the two routes, so the yields here have no noise. The R of a
# QR holds the centred indicators, in coordinates on their own plane.
cells = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


def frame(both: int) -> list[Scene]:
    counts = [both, half - both, half - both, both]
    table = Scene(
        title="Each dot is a plot of land", xlabel=names[0], ylabel=names[1], equal=True
    )
    table.xticks = table.yticks = {0: "no", 1: "yes"}
    for cell, count in zip(cells, counts, strict=True):
        table.polygon(cell + 0.94 * (cells[[0, 1, 3, 2]] - 0.5), "predictor")
        spots = np.column_stack(np.divmod(np.arange(count), 4))[:, ::-1]
        table.dots(cell + 0.2 * (spots - spots.max(axis=0) / 2), radius=3.5)

    X = np.repeat(cells, counts, axis=0)
    R = np.linalg.qr(X - X.mean(axis=0)).R
    R *= np.sign(R.diagonal())[:, None]
    fitted = R @ effects
    first, other = (x * linreg.solve(x, fitted)[0] for x in R.T)
    plane = Scene(title="Two routes to the fit")
    scale = 0.25 * np.abs(effects).max()
    plane.path([first, fitted], "rival", dashed=True, width=0.7)
    plane.path([0, other], "accent", dashed=True, width=0.7)
    plane.arrow(0, first, "rival", label=f"{names[0]} first", at=0.8, away=fitted)
    plane.arrow(other, fitted, "accent", label=f"{names[0]} second", at=0.5, away=0)
    for x, name in zip(scale * R.T, names, strict=True):
        plane.arrow(0, x, "predictor", label=name, at=0.6, away=scale * R.sum(axis=1))
    for corner in first, other:
        plane.right_angle(corner, 0, fitted)
    plane.dots(fitted, "fitted", radius=3.5, label=r"$\hat y$", away=0)
    plane.arc(0, *R.T, label=r"$\varphi$", radius=0.35 * scale * R[0, 0])
    plane.readout(r"$\varphi$", f"{np.degrees(np.arctan2(*R[::-1, 1])):.0f}°")
    for when, leg, role in (
        ("first", first, "rival"),
        ("second", fitted - other, "accent"),
    ):
        plane.readout(f"SS, {names[0]} {when}", f"{leg @ leg:.{decimals}f}", role)
    return [table, plane]


plots = slider("Plots with both", range(half // 4, half - half // 4 + 1), 0.75 * half)
figures.draw(Live(frame, "Move plots between the cells.", both=plots))
plt.show()
