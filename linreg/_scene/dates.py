"""Round dates and times, as seconds since 1970 and as the clocks of a zone show."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import pairwise

import numpy as np

#: For each of numpy's units of time: its seconds, and its round multiples.
_UNITS = {
    "ms": (1e-3, (1, 2, 5, 10, 20, 50, 100, 200, 500)),
    "s": (1, (1, 2, 5, 10, 15, 30)),
    "m": (60, (1, 2, 5, 10, 15, 30)),
    "h": (3600, (1, 2, 3, 6, 12)),
    "D": (86400, (1, 2, 4, 7, 14)),
    "M": (2629746, (1, 2, 3, 6)),
    "Y": (31556952, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10**9)),
}


def round_times(
    low: float, high: float, least: float, zone: tzinfo
) -> tuple[float, list[float]]:
    """Give a round step of `least` seconds or more, and the times that far apart."""
    steps = ((u, k, k * size) for u, (size, ks) in _UNITS.items() for k in ks)
    unit, count, step = next(found for found in steps if found[2] >= least)
    if step <= 3600:  # Such steps run evenly through a change of the clocks.
        zone = timezone(timedelta(seconds=_offset(low, zone)))
    first, last = _clock([low, high], zone).astype(f"M8[{unit}]").astype(np.int64)
    # Years count from year 0, and weeks from a Monday.
    first -= (first + {"Y": 1970, "D": 3}.get(unit, 0)) % count
    shown = np.arange(first, last + 1, count).astype(f"M8[{unit}]")
    seconds = (shown - np.datetime64(0, "ms")) / np.timedelta64(1, "s")
    times = (t - _offset(t - _offset(t, zone), zone) for t in seconds.tolist())
    return step, sorted({t for t in times if low <= t <= high})


def written(times: Sequence[float], zone: tzinfo, *, across: bool) -> list[str]:
    """Write times as briefly as is exact, naming each day at its first time only."""
    clock = _clock(times, zone)
    units = (clock.astype(f"M8[{unit}]") for unit in ("Y", "M", "D", "m", "s", "ms"))
    texts = [str(t).split("T") for t in next(u for u in units if (u == clock).all())]
    texts[1:] = [b[1:] if a[0] == b[0] else b for a, b in pairwise(texts)]
    return ["\n".join(parts[::-1]) if across else " ".join(parts) for parts in texts]


def _clock(times: Sequence[float], zone: tzinfo) -> np.ndarray:
    return np.array([round(1000 * (t + _offset(t, zone))) for t in times], "M8[ms]")


def _offset(time: float, zone: tzinfo) -> float:
    # Python has only the years 1 to 9999.
    since = timedelta(seconds=min(max(time, -6e10), 2e11))
    moment = (datetime(1970, 1, 1, tzinfo=UTC) + since).astimezone(zone)
    return (moment.utcoffset() or timedelta()).total_seconds()
