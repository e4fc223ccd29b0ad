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

power = 1.0  # the errors' standard deviation grows as income to this power

# %%
# Each weight is the square of the factor that stretches its row.
income, food = engel.load_pandas().data[["income", "foodexp"]].to_numpy().T
roots = income**-power
ordinary = linreg.fit(income, food)
weighted = linreg.fit(income, food, weights=roots**2)
print(f"ordinary slope {ordinary.coef[1]:.3f}, weighted {weighted.coef[1]:.3f}")

# %%
cloud = Scene(title="Belgian households", xlabel="income (francs)", ylabel="food")
cloud.dots(np.column_stack([income, food]), radius=1.5, opacity=0.6)
for fit, role, name in [
    (ordinary, "rival", "ordinary"),
    (weighted, "fitted", "weighted"),
]:
    intercept, slope = fit.coef
    cloud.line([0, intercept], [1, slope], role, label=name, dashed=fit is ordinary)

band = Scene(
    title="After stretching",
    xlabel="income (francs, log scale)",
    ylabel="weighted residual",
    xticks={np.log(value): str(value) for value in (500, 1000, 2000, 4000)},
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
