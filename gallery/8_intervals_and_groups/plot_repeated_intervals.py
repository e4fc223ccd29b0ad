r"""
What 95% means
==============

The truth stays where it is, and each sample brings its own interval. An interval
misses exactly when its sample falls in one of the wedges that stand on the truth.

:alt: First, many samples as dots above the line of x, with two wedges that meet at the
   true slope. One sample casts a beam on the line, and its interval holds the truth.
   Second, the samples' intervals side by side, across a dashed line at the true slope.
   The few that miss it are marked by squares, as are their dots in the wedges.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, choice, slider

x = np.arange(10.0)
beta = [1.0, 2.0]  # the true intercept and slope
sigma = 4.0
samples = 40
levels = [0.95, 0.8, 0.5]  # the first is shown first

x = np.asarray(x, float)
if not 5 <= len(x) <= 50 or np.ptp(x) == 0:
    raise ValueError("To see the wedges, x needs 5 to 50 entries, and they must vary.")
if len(beta) != 2 or sigma <= 0 or not 2 <= samples <= 100:
    raise ValueError("This needs 2 entries in beta, sigma > 0 and 2 to 100 samples.")

# %%
# Every sample is the same line plus new normal errors. Each has a triangle in a plane
# of its own. Turn them all about the line of :math:`x` until they lie on the page, and
# measure from the true point.
errors = np.random.default_rng(1).normal(0, sigma, (samples, len(x)))
fits = [linreg.fit(x, beta[0] + beta[1] * x + row) for row in errors]
slopes = np.array([fit.coef[1] for fit in fits])
intervals = {c: np.array([fit.conf_int(c)[1] for fit in fits]) for c in levels}
length = np.linalg.norm(x - x.mean())
heights = np.sqrt([fit.ss_residual for fit in fits])
tips = np.column_stack([(slopes - beta[1]) * length, heights])
wide, tall = abs(intervals[max(levels)] - beta[1]).max() * length, 1.05 * heights.max()
numbers = np.arange(1, samples + 1)
decimals = max(0, int(np.ceil(1 - np.log10(sigma / length))))


def frame(sample: int, level: float) -> list[Scene]:
    (low, high), i = intervals[level].T, sample - 1
    holds = (low <= beta[1]) & (beta[1] <= high)
    ends = np.outer(intervals[level][i] - beta[1], [length, 0])
    tangent = heights[0] / ((high - slopes)[0] * length)
    top = min(tall, wide * tangent)
    rim = np.array([[wide, 0], [wide, top], [top / tangent, top]])
    space = Scene(
        title=f"Sample {sample} {'holds' if holds[i] else 'misses'} the truth"
    )
    for side in 1, -1:
        space.polygon([0, *rim * [side, 1]], "accent", tint=0.12)
        space.path([0, rim[-1] * [side, 1]], "accent", width=0.4)
    space.path([[-wide, 0], [wide, 0]], "predictor", label="line of $x$", at=0.1)
    space.polygon([*ends, tips[i]], "fitted", tint=0.14, width=0.3)
    space.path(ends, "fitted", width=1.8)
    space.dots(tips[holds], radius=1.7, opacity=0.6)
    space.dots(tips[~holds], "residual", marker="square")
    space.dots(0, "accent", radius=3.5, label=r"$\beta_1 x$", away=[0, tall])
    space.handle(tips[i], "sample")

    ladder = Scene(xlabel="sample", ylabel="slope")
    ladder.title = f"{holds.sum()} of {samples} intervals hold it"
    below, centres, above = (np.column_stack([numbers, v]) for v in (low, slopes, high))
    ladder.segments(below, above, "fitted", width=0.5, opacity=0.55)
    ladder.path([below[i], above[i]], "fitted", width=1.8)
    ladder.line([0, beta[1]], [1, 0], "accent", dashed=True)
    ladder.label([samples + 1, beta[1]], r"$\beta_1$", "accent", away=[0, beta[1]])
    ladder.dots(centres[holds], radius=1.4, opacity=0.6)
    ladder.dots(centres[~holds], "residual", marker="square")
    ladder.xlim = -0.03 * samples, 1.13 * samples + 1
    ladder.readout("Interval", f"{low[i]:z.{decimals}f} to {high[i]:z.{decimals}f}")
    return [space, ladder]


live = Live(
    frame,
    "Step through the samples. Then lower the confidence, and count the squares.",
    sample=slider("Sample", range(1, samples + 1), 1),
    level=choice("Confidence", {f"{100 * level:g}%": level for level in levels}),
)
figures.draw(live)
plt.show()
