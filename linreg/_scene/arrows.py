"""The shape of an arrow, whose head has a fixed size on the screen."""

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.roles import ARROWHEAD


def arrow(ends: Array, head: float, scale: float = 1.0) -> tuple[Array, Array]:
    """Give the shaft, and the outline of a head that is `head` of the way along.

    The shaft stops inside the head, so that the point stays sharp.
    """
    start, end = ends
    span = max(np.hypot(*(end - start)), 1e-9)
    long, wide = np.array(ARROWHEAD) * scale
    along = (end - start) / span * min(1, 0.6 * head * span / long)
    across = np.array([-along[1], along[0]]) * wide
    tip = start + head * (end - start)
    base, notch = tip - long * along, tip - 0.8 * long * along
    stop = notch + 0.2 * long * along if head == 1 else end
    outline = [tip, base + across, notch, base - across, tip]
    return np.array([start, stop]), np.array(outline)
