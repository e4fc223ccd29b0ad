r"""
Many codings, one plane
=======================

Each way to code two groups is a pair of arrows that span the same plane. The
coefficients change with the arrows, and the fit does not.

:alt: First, two groups of points, with arrows that climb from zero to each group's
   mean. Second, the plane of the indicators, with the two columns of the chosen coding.
   A walk along one column and then along the other ends at the fit.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, choice

group_a = [1, 2, 3]
group_b = [4, 6]

values = [np.asarray(group_a, float), np.asarray(group_b, float)]
sizes, means = np.array([len(v) for v in values]), np.array([v.mean() for v in values])
if not 1.5 <= abs(means).max() <= 12 or sizes.max() > 10 * sizes.min():
    raise ValueError(
        "To be seen beside the columns, the larger mean must be of size 1.5 to 12, and"
        " neither group may be over 10 times the other."
    )

# %%
# A column of any coding is one number for group A, and another for group B.
one_a, one_b = r"\mathbf{1}_A", r"\mathbf{1}_B"
codings = {
    "base A": {r"\mathbf{1}": [1, 1], one_b: [0, 1]},
    "base B": {r"\mathbf{1}": [1, 1], one_a: [1, 0]},
    "means": {one_a: [1, 0], one_b: [0, 1]},
    "effects": {r"\mathbf{1}": [1, 1], f"{one_b} - {one_a}": [-1, 1]},
}
y = np.concatenate(values)


# %%
# The indicators are perpendicular, and each has the squared length of its group's size.
# So they serve as the axes of an exact drawing of their plane.
def frame(coding: dict[str, list[int]]) -> list[Scene]:
    codes = np.array([*coding.values()])
    fit = linreg.fit(np.repeat(codes.T, sizes, axis=0), y, intercept=False)
    steps = fit.coef[:, None] * codes
    chart = Scene(title="From zero to each mean", xlabel="group", ylabel="$y$")
    chart.xticks, chart.xlim = {0: "A", 1: "B"}, (-0.55, 1.55)
    chart.line([0, 0], [1, 0])
    for g, group in enumerate(values):
        chart.path([[g - 0.38, means[g]], [g + 0.38, means[g]]], "fitted")
        across = g + np.linspace(0.2, 0.34, len(group))
        chart.dots(np.column_stack([across, group]))
        levels = np.cumsum([0, *steps[:, g]])
        for j in np.flatnonzero(codes[:, g]):
            start, tip = np.column_stack([[g - 0.16 + 0.14 * j] * 2, levels[j : j + 2]])
            label, away = (
                f"${'-' if codes[j, g] < 0 else ''}b_{j}$",
                start + 1 - 2 * j * np.eye(2)[0],
            )
            chart.arrow(start, tip, "rival", label=label, at=0.5, away=away)

    columns, walk = codes * np.sqrt(sizes), steps.cumsum(axis=0) * np.sqrt(sizes)
    plane = Scene(title="One point of the plane")
    for axis in np.eye(2):
        plane.line([0, 0], axis, width=0.6, opacity=0.6)
    for j, (start, tip) in enumerate([(0 * walk[0], walk[0]), walk]):
        label = f"$b_{j} = {round(fit.coef[j], 2):zg}$"
        plane.path(
            [start, tip], "rival", dashed=True, label=label, at=0.65, away=walk[1] / 2
        )
    plane.dots(walk[0], "rival")
    for name, column in zip(coding, columns, strict=True):
        plane.arrow(0, column, "predictor", label=f"${name}$", width=1.4)
    plane.dots(walk[1], "fitted", radius=4, label=r"$\hat y$", away=0)
    for j, coef in enumerate(fit.coef):
        plane.readout(f"$b_{j}$", f"{round(coef, 2):zg}", "rival")
    plane.readout("ResSS", f"{fit.ss_residual:.3g}", "residual")
    return [chart, plane]


hint = "Change the coding. What moves, and what stays?"
figures.draw(Live(frame, hint, coding=choice("Coding", codings)))
plt.show()
