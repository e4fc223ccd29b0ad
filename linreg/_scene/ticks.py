"""Round numbers or dates along an axis, the same in a still figure and a live one."""

import math
from datetime import tzinfo
from functools import lru_cache

import numpy as np

from linreg._scene import dates
from linreg._scene.numbers import number, round_step
from linreg._scene.scene import Scene
from linreg._scene.typeset import WORDS, measure, wrap
from linreg._scene.window import Window

#: The narrowest and the widest that a tick's words are wrapped to, in points.
_NARROW, _WIDE = 40.0, 100.0


def axis_ticks(scene: Scene, window: Window, axis: int) -> dict[float, str]:
    """Give the ticks that show on the horizontal (0) or vertical (1) axis."""
    low, high = sorted((window.low[axis], window.high[axis]))
    given, room = (scene.xticks, scene.yticks)[axis], window.size[axis]
    if given is None:
        zone = (scene.xzone, scene.yzone)[axis]
        return ticks(low, high, room, across=axis == 0, zone=zone)
    places = {x: (x - low) / (high - low) * room for x in sorted(given)}
    places = {x: at for x, at in places.items() if abs(at / room - 0.5) < 0.501}
    if axis == 1:
        return {x: wrap(given[x], _WIDE) for x in places}
    gap = np.diff([*places.values()]).min(initial=_WIDE)
    labels, edge = {}, -math.inf
    for x, at in places.items():
        text = wrap(given[x], max(gap - 6, _NARROW))
        half = measure(text, WORDS) / 2
        # Where even wrapped words would collide, a tick goes without.
        labels[x], edge = (text, at + half) if at - half > edge else ("", edge)
    return labels


@lru_cache(maxsize=256)
def ticks(
    low: float, high: float, room: float, *, across: bool, zone: tzinfo | None = None
) -> dict[float, str]:
    """Label two or more round values along `room` points of an axis.

    With a `zone`, the values are seconds since 1970 and the labels are dates.
    """
    span, least, labels = high - low, (high - low) / 12, dict[float, str]()
    while True:
        if zone:
            step, values = dates.round_times(low, high, least, zone)
            texts = dates.written(values, zone, across=across)
            wider = dict(zip(values, texts, strict=True))
        else:
            step = round_step(least)
            counts = range(math.ceil(low / step), math.floor(high / step) + 1)
            wider = _labels([count * step for count in counts], step)
        if len(wider) < 2:
            return labels or wider
        labels, least = wider, 1.1 * step
        is_sparse = step >= span / min(max(room / 34, 2), 8) * (1 - 1e-9)
        if is_sparse and (not across or step / span * room >= widest(labels) + 12):
            return labels


def widest(labels: dict[float, str]) -> float:
    """Measure the widest of some ticks' labels, in points."""
    return max((measure(text, WORDS) for text in labels.values()), default=0)


def _labels(values: list[float], step: float) -> dict[float, str]:
    largest = max([step, *map(abs, values)])
    last_place = math.floor(math.log10(step) + 1e-9)
    digits = math.floor(math.log10(largest) + 1e-9) - last_place + 1
    if (largest >= 1e6 and last_place >= 4) or largest < 1e-4:
        return {value: f"${number(value, digits)}$" for value in values}
    decimals = max(-last_place, 0)
    return {value: f"{value:.{decimals}f}".replace("-", "−") for value in values}
