"""Round numbers along an axis, the same in a still figure and a live one."""

import math

import numpy as np

from linreg._scene.text import number, round_step

#: The width of a digit in a tick's label, in points.
DIGIT = 6.0


def ticks(low: float, high: float, room: float, *, across: bool) -> dict[float, str]:
    """Label round numbers along `room` points of an axis that runs across or up."""
    low, high = sorted((low, high))
    step = round_step((high - low) / min(max(room / 34, 2), 8))
    while True:
        counts = range(math.ceil(low / step), math.floor(high / step) + 1)
        labels = _labels([count * step for count in counts], step)
        widest = max(map(tick_width, labels.values()), default=0)
        spacing = step / (high - low) * room
        if not across or len(labels) <= 2 or spacing >= widest + 12:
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


def tick_width(label: str) -> float:
    """Estimate the width of a tick's label, in points."""
    plain = label.replace(r"\times", "××")
    return DIGIT * (
        sum(letter not in "${}^\\" for letter in plain) + 0.4 * ("−" in plain)
    )


def _labels(values: list[float], step: float) -> dict[float, str]:
    largest = max([step, *map(abs, values)])
    last_place = math.floor(math.log10(step) + 1e-9)
    digits = math.floor(math.log10(largest) + 1e-9) - last_place + 1
    if (largest >= 1e6 and last_place >= 4) or largest < 1e-4:
        return {value: f"${number(value, digits)}$" for value in values}
    decimals = max(-last_place, 0)
    return {value: f"{value:.{decimals}f}".replace("-", "−") for value in values}
