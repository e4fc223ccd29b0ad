r"""
A list of numbers is an arrow
=============================

Read two numbers as directions from the origin: so far across, then so far up. The
vector is the arrow that goes straight there.

:alt: An arrow v on squared paper. A dashed walk reaches its tip from the origin, going
   across by the first entry and then up by the second.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

v = [4, 3]

v = np.asarray(v)
if v.shape != (2,) or not v.any():
    raise ValueError("v must have 2 entries, not both zero.")

# %%
# The tip stops on the crossings of the squared paper, and at :math:`v` itself.
step = float(f"{abs(v).max() / 4:.1g}")
cells = max(5, np.ceil(abs(v).max() / step - 1e-9))
rulings = step * np.arange(-cells, cells + 1)
stops = np.array([rulings, rulings])
stops[[0, 1], abs(stops - v[:, None]).argmin(axis=1)] = v
starts = np.column_stack([rulings, np.full(len(rulings), rulings[0])])
starts, ends = (np.vstack([p, p[:, ::-1]]) for p in (starts, starts * [1, -1]))


def frame(across: float, up: float) -> Scene:
    """Draw the vector whose entries are `across` and `up`."""
    tip, corner = [across, up], [across, 0]
    scene = Scene(xlabel="$v_1$", ylabel="$v_2$", equal=True, height=1.15)
    scene.title = rf"$v = ({across:zg},\ {{{up:zg}}})$"
    scene.segments(starts, ends, width=0.5, opacity=0.3)
    scene.segments(rulings[0] * np.eye(2), rulings[-1] * np.eye(2), opacity=0.7)
    scene.path([0, corner, tip], "rival", dashed=True)
    scene.arrow(0, tip, "data", label="$v$")
    scene.dots(0, label="$O$", away=[across or 1, up or 1])
    scene.handle(tip, "across", "up")
    return scene


live = Live(
    frame,
    "Drag the tip. Where does it go when an entry is negative?",
    across=slider("$v_1$", stops[0], v[0]),
    up=slider("$v_2$", stops[1], v[1]),
)
figures.draw(live)
plt.show()
