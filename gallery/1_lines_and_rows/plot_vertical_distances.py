r"""
Vertical survives a change of units
===================================

Change the units of x, and a perpendicular to the line is perpendicular no longer. A
vertical miss keeps both its direction and its length.

:alt: Two panels show the same points and line, the second stretched sideways. In the
   first, each point is joined to the line by a vertical stroke and by a dashed one at
   right angles to the line. In the second, the vertical strokes are unchanged, but the
   dashed ones meet the line at a slant.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures

x = np.array([0.5, 1, 3.5, 4])
y = np.array([0.5, 4, 2, 5.5])
stretch = 2

x, y = map(np.asarray, (x, y))
if len(x) != len(y) or not (np.ptp(x) > 0 and np.ptp(y) > 0):
    raise ValueError("x and y must vary and be equally long, with none missing.")
if not 0.2 <= np.ptp(y) / np.ptp(x) <= 5:
    raise ValueError("Both axes have one scale: rescale x or y to a similar range.")
if not 0.2 <= stretch <= 5 or stretch == 1:
    raise ValueError("stretch must be from 0.2 to 5, and not 1.")
if not 0.05 < abs(np.corrcoef(x, y)[0, 1]) < 0.999:
    raise ValueError("The line must slope, and the points must miss it.")

# %%
# Find two points of the line for each data point: the one straight above or below it,
# and the nearest one, at the foot of the perpendicular.
fit = linreg.fit(x, y)
points, level = np.column_stack([x, y]), np.column_stack([x, fit.fitted])
along = np.array([1, fit.coef[1]]) / np.hypot(1, fit.coef[1])
nearest = level + np.outer((points - level) @ along, along)
span = max(stretch, 1) * np.ptp(np.append(x, nearest[:, 0]))


# %%
# Then draw everything twice, the second time with every :math:`x` multiplied by
# ``stretch``. Both panels have the same scale on both axes, so their angles are true.
def panel(factor: float, title: str, xlabel: str) -> Scene:
    """Draw the points, the line and both kinds of miss, stretched sideways."""
    tips, feet, corners = (rows * (factor, 1) for rows in (points, level, nearest))
    scene = Scene(title=title, xlabel=xlabel, ylabel="$y$", equal=True)
    reached = np.append(tips[:, 0], corners[:, 0])
    middle = (reached.min() + reached.max()) / 2
    scene.xlim = (middle - 0.56 * span, middle + 0.56 * span)
    scene.segments(tips, corners, "rival", dashed=True, width=0.8)
    scene.segments(tips, feet, "residual")
    scene.line(feet[0], along * (factor, 1), "fitted")
    if factor == 1:
        for tip, foot, corner in zip(tips, feet, corners, strict=True):
            size = min(0.03 * span, np.linalg.norm(tip - corner))
            if size > 1e-9 * span:  # A point on the line makes no angle.
                scene.right_angle(corner, tip, foot, "rival", size=size)
    scene.dots(tips, radius=3.2)
    return scene


before = panel(1, "Dashes at right angles to the line", "$x$")
after = panel(stretch, "In new units, the right angles are gone", f"${stretch:g}x$")
figures.draw([before, after])
plt.show()
