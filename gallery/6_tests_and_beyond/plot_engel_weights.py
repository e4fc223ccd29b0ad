r"""
Weighting Engel's households
============================

Richer households vary more in what they spend on food. Dividing each row by income
evens out the scatter.

The data are from Ernst Engel (1857), as used by Koenker and Bassett (1982). To run
this script, first ``pip install statsmodels``.

:alt: First, food spending against income, fanning out to the right, with a weighted
   line that is steeper than the ordinary one. Second, the weighted residuals against
   income on a logarithmic scale, in a band of nearly even width.
"""

import matplotlib.pyplot as plt
import numpy as np
from statsmodels.datasets import engel

import linreg
from linreg import Scene, figures

income, food = engel.load_pandas().data[["income", "foodexp"]].to_numpy().T
title, x_name, x_unit, y_name = "Belgian households", "income", "francs", "food"
power = 1.0  # the errors' standard deviation grows as income to this power

income, food = map(np.asarray, (income, food))
if len(income) != len(food) or not 0 < income.min() < income.max():
    raise ValueError("income must be positive, must vary, and must be as long as food.")

# %%
# Each weight is the square of the factor that stretches its row.
roots = income ** -float(power)
ordinary = linreg.fit(income, food)
weighted = linreg.fit(income, food, weights=roots**2)
print(f"ordinary slope {ordinary.coef[1]:#.3g}, weighted {weighted.coef[1]:#.3g}")

# %%
cloud = Scene(title=title, xlabel=f"{x_name} ({x_unit})", ylabel=y_name)
cloud.dots(np.column_stack([income, food]), radius=1.5, opacity=0.6)
for fit, role, name in [
    (ordinary, "rival", "ordinary"),
    (weighted, "fitted", "weighted"),
]:
    intercept, slope = fit.coef
    cloud.line([0, intercept], [1, slope], role, label=name, dashed=fit is ordinary)

# Tick the doublings of a round number, unless they are too few or too many.
ticks = 10.0 ** round(np.log10(np.median(income))) * 2.0 ** np.arange(-9, 10)
ticks = ticks[(income.min() <= ticks) & (ticks <= income.max())]
if not 3 <= len(ticks) <= 6:
    digits = 2 + round(np.log10(income.max() / np.ptp(income)))
    ticks = np.geomspace(income.min(), income.max(), 4)
    ticks = [float(f"{tick:.{digits}g}") for tick in ticks]
band = Scene(
    title="After stretching",
    xlabel=f"{x_name} ({x_unit}, log scale)",
    ylabel="weighted residual",
    xticks={np.log(value): f"{value:g}" for value in ticks},
)
band.line(0, [1, 0], "fitted")
band.dots(
    np.column_stack([np.log(income), roots * weighted.residuals]),
    "residual",
    radius=1.5,
    opacity=0.7,
)
figures.draw([cloud, band])
plt.show()
