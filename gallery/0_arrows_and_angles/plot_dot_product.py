r"""
The sign of a dot product
=========================

Multiply matching entries and add. The answer is positive when two arrows lean the same
way, and negative when they lean apart.

:alt: Two arrows, u and v, start at the origin of a sheet of squared paper. The title
   works out their dot product from their entries, and an arc marks the angle between
   them.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

u = [4, 2]
v = [1, 3]

u, v = map(np.asarray, (u, v))
if not u.shape == v.shape == (2,) or not (u.any() and v.any()):
    raise ValueError("u and v must have 2 entries each, and not be zero.")
lengths = np.linalg.norm([u, v], axis=1)
if lengths.max() > 5 * lengths.min():
    raise ValueError("Rescale u and v to lengths within a factor of 5.")

# %%
# The tip of :math:`v` stops on the crossings of the squared paper, and where it starts.
largest = abs(np.append(u, v)).max()
step = float(f"{largest / 4:.1g}")
cells = max(4, np.ceil(largest / step - 1e-9))
rulings = step * np.arange(-cells, cells + 1)
stops = np.array([rulings, rulings])
stops[[0, 1], abs(stops - v[:, None]).argmin(axis=1)] = v
starts = np.column_stack([rulings, np.full(len(rulings), rulings[0])])
starts, ends = (np.vstack([p, p[:, ::-1]]) for p in (starts, starts * [1, -1]))


def factor(value: float) -> str:
    """Write a number, in brackets if it is negative."""
    digits = np.format_float_positional(value, 6, fractional=False, trim="-")
    return f"({digits})" if value < 0 else digits


def frame(across: float, up: float) -> Scene:
    """Work out the dot product of u with the vector (`across`, `up`)."""
    tip = np.array([across, up])
    size = lengths[0] * np.linalg.norm(tip)
    dot = 0 if abs(u @ tip) <= 1e-12 * size else u @ tip
    products = [rf"{factor(p)} \times {factor(q)}" for p, q in zip(u, tip, strict=True)]
    scene = Scene(xlabel="", ylabel="", equal=True, height=1.15)
    scene.title = f"$u'v = {' + '.join(products)} = {factor(dot).strip('()')}$"
    scene.segments(starts, ends, width=0.5, opacity=0.3)
    if dot:
        scene.arc(0, u, tip, "guide", radius=0.7 * step)
    else:
        scene.right_angle(0, u, tip, "data", size=0.5 * step)
    scene.arrow(0, u, "predictor", label="$u$")
    scene.arrow(0, tip, "data", label="$v$")
    scene.dots(0)
    scene.handle(tip, "across", "up")
    angle = np.degrees(np.arccos(np.clip(dot / size, -1, 1))) if size else None
    scene.readout("Angle", "none" if angle is None else f"{angle:.0f}°")
    return scene


live = Live(
    frame,
    "Drag the tip of v all the way round. Where does the sign change?",
    across=slider("$v_1$", stops[0], v[0]),
    up=slider("$v_2$", stops[1], v[1]),
)
figures.draw(live)
plt.show()
