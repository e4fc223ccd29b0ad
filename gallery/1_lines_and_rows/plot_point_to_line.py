r"""
Every point becomes a line
==========================

Many lines pass through one data point. Plot each by its intercept and slope, and they
lie along a line of their own.

:alt: Two panels. In the first, a fan of lines passes through one data point, with one
   line picked out. The second has axes for intercept and slope. Each line of the fan is
   a dot there, and the dots lie on one straight line.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

x, y = 2, 3
slopes = np.linspace(-0.5, 1.5, 21)

slopes = np.asarray(slopes)
if np.ptp(slopes) == 0:
    raise ValueError("slopes must hold two or more different values.")

# %%
# A line passes through the point when :math:`b_0 + b_1 x = y`. Choose any slope
# :math:`b_1`, and that equation gives the intercept :math:`b_0`.
fan = np.column_stack([y - x * slopes, slopes])[:: max(1, len(slopes) // 4)]
margin = 0.2 * abs(x) or 0.4
decimals = max(0, int(np.ceil(2 - np.log10(np.ptp(fan[:, 0]) or abs(y) or 1))))
slope_decimals = max(0, int(np.ceil(2 - np.log10(np.ptp(slopes)))))


def frame(slope: float) -> list[Scene]:
    """Show one line through the point, as a line and as a pair of coefficients."""
    intercept = y - x * slope
    data = Scene(title="Lines through one point", xlabel="$x$", ylabel="$y$")
    data.xlim = (min(0, 2 * x) - margin, max(0, 2 * x) + margin)
    reach = 1.2 * (abs(x) + margin) * abs(slopes).max()
    data.ylim = (y - reach, y + reach)
    for other in fan[:, 1]:
        data.line([x, y], [1, other], opacity=0.6)
    data.line([x, y], [1, slope], "rival", width=1.3)
    data.dots([x, y], label=f"$({x:g}, {y:g})$", radius=4)
    data.handle([0, intercept], "slope", role="rival")

    pairs = Scene(title="The same lines, as dots")
    pairs.xlabel, pairs.ylabel = "intercept $b_0$", "slope $b_1$"
    equation = f"$b_0 {x:+g}b_1 = {y:g}$"
    pairs.line([y, 0], [x, -1], "data", label=equation, at=0.6)
    pairs.dots(fan, "guide", radius=3.2, marker="ring")
    pairs.dots([intercept, slope], "rival", radius=4.2)
    pairs.handle([intercept, slope], "slope", role="rival")
    pairs.readout("Intercept", f"{intercept:z.{decimals}f}", "rival")
    return [data, pairs]


hint = "Swing the line round the point, and watch its dot slide."
start = slopes[len(slopes) * 3 // 4]
swing = slider("Slope", slopes, start, f"{{:z.{slope_decimals}f}}")
figures.draw(Live(frame, hint, slope=swing))
plt.show()
