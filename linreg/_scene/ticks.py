"""Round numbers along an axis, the same in a still figure and a live one."""

import math

import numpy as np

from linreg._scene.numbers import number, round_step
from linreg._scene.scene import Scene
from linreg._scene.typeset import WORDS, measure
from linreg._scene.window import Window


def axis_ticks(scene: Scene, window: Window, axis: int) -> dict[float, str]:
    """Give the ticks that show on the horizontal (0) or vertical (1) axis."""
    low, high = window.low[axis], window.high[axis]
    given = (scene.xticks, scene.yticks)[axis]
    if given is None:
        return ticks(low, high, window.size[axis], across=axis == 0)
    return {
        x: t for x, t in given.items() if abs((x - low) / (high - low) - 0.5) < 0.501
    }


def ticks(low: float, high: float, room: float, *, across: bool) -> dict[float, str]:
    """Label round numbers along `room` points of an axis that runs across or up."""
    low, high = sorted((low, high))
    step = round_step((high - low) / min(max(room / 34, 2), 8))
    while True:
        counts = range(math.ceil(low / step), math.floor(high / step) + 1)
        labels = _labels([count * step for count in counts], step)
        spacing = step / (high - low) * room
        if not across or len(labels) <= 2 or spacing >= widest(labels) + 12:
            return labels
        step = round_step(1.5 * step)


def date_ticks(first: float, last: float) -> dict[float, str]:
    """Label a few round dates or times between two counts of seconds since 1970."""
    ends = np.array([math.floor(first), math.ceil(last)], dtype="datetime64[s]")
    for period in "YMDhms":
        start, end = ends.astype(f"datetime64[{period}]")
        count = int((end - start).astype(int))
        if count >= 3:
            break
    steps = np.arange(1, count + 1, max(math.ceil(count / 3), 1))
    moments = start + steps.astype(f"timedelta64[{period}]")
    texts = moments.astype("datetime64[m]") if period == "h" else moments
    seconds = moments.astype("datetime64[s]").astype(float)
    # Beside a time of day, the year is left out, and so is the day if it is just one.
    skip = 0 if period in "YMD" else 11 if last - first < 86400 else 5
    labels = (str(text)[skip:].replace("T", " ") for text in texts)
    return dict(zip(seconds.tolist(), labels, strict=True))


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
