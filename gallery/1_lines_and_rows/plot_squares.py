r"""
The squares in least squares
============================

Build a square on each point's miss. The least squares line is the one that makes their
total area smallest.

:alt: Two panels. In the first, a trial line passes among a few points, and a square
   stands on the vertical gap between each point and the line. In the second, one large
   square has the area of them all, and a smaller square in its corner has the least
   area that any line can reach.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x = np.array([1, 3, 5, 7, 9])
y = np.array([3, 1, 5.5, 4, 6.5])

x, y = map(np.asarray, (x, y))
if len(x) != len(y) or not (np.ptp(x) > 0 and np.ptp(y) > 0):
    raise ValueError("x and y must vary and be equally long, with none missing.")
if not 0.2 <= np.ptp(y) / np.ptp(x) <= 5:
    raise ValueError("Both axes have one scale: rescale x or y to a similar range.")

# %%
# We steer the line by its height at the mean of :math:`x` and by its slope, so that it
# tilts like a see-saw. One stop of each slider is the least squares value.
best = linreg.fit(x, y)
lift = float(f"{np.ptp(y) / 5:.1g}")  # the most, as a round number
heights = y.mean() + lift * np.linspace(-1, 1, 9)
slopes = best.coef[1] + np.ptp(y) / np.ptp(x) * np.arange(-12, 6) * 0.05
decimals = max(0, int(np.ceil(2 - np.log10(np.ptp(y)))))
area_decimals = max(0, int(np.ceil(2 - np.log10(np.ptp(y) ** 2 / 5))))
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])

# %%
# A square looks square only if both axes have one scale. Each square is turned away
# from the line.
turn = (-1 if best.coef[1] >= 0 else 1, 1)


def frame(height: float, slope: float) -> list[Scene]:
    """Draw one line with its squares, and their total beside the least total."""
    line = height + slope * (x - x.mean())
    misses = y - line
    total = misses @ misses
    is_best = abs(line - best.fitted).max() < 1e-6 * np.ptp(y)
    role = "fitted" if is_best else "rival"
    points, feet = np.column_stack([x, y]), np.column_stack([x, line])

    title = "The least squares line" if is_best else "A trial line"
    cloud = Scene(title=title, xlabel="$x$", ylabel="$y$", equal=True)
    for foot, miss in zip(feet, misses, strict=True):
        corners = foot + miss * SQUARE * turn
        cloud.polygon(corners, "residual", tint=0.16, width=0.3)
    cloud.segments(feet, points, "residual")
    cloud.line([x.mean(), height], [1, slope], role)
    cloud.dots(points, radius=3.2)
    reach = 0.85 * (x.max() - x.mean())
    cloud.handle([x.mean(), height], "height", role=role)
    cloud.handle([x.mean() + reach, height + slope * reach], "slope", role=role)

    pool = Scene(title="The squares as one, enlarged")
    side, least = np.sqrt([total, best.ss_residual])
    pool.polygon(side * SQUARE, "residual", tint=0.16, width=0.6)
    name = f"least\n{best.ss_residual:.{area_decimals}f}"
    pool.polygon(least * SQUARE, label=name, width=0.5)
    top = [side / 2, side]
    pool.label(top, f"total {total:.{area_decimals}f}", "residual", away=[side / 2, 0])
    pool.readout("Total area", f"{total:.{area_decimals}f}", "residual")
    excess = abs(total - best.ss_residual)
    pool.readout("Above the least by", f"{excess:.{area_decimals}f}", "rival")
    return [cloud, pool]


live = Live(
    frame,
    "Lift the line by its middle and tilt it by its end. How small can the total get?",
    height=slider("Lift", heights, heights[6], f"{{:z.{decimals}f}}"),
    slope=slider("Tilt", slopes, slopes[3], "{:z.2f}"),
)
figures.draw(live)
plt.show()
