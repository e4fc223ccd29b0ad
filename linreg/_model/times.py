"""The units in which to read times, which a fit holds as seconds."""

import numpy as np

from linreg._data.arrays import Matrix

SECONDS = {"year": 31557600, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


def unit_for(span: float) -> str:
    """Name the largest unit that goes at least twice into so many seconds."""
    return next((unit for unit in SECONDS if abs(span) >= 2 * SECONDS[unit]), "second")


def slope_unit(X: Matrix, degree: int, column: int) -> tuple[str, float] | None:
    """Return the unit in which to read a column of times, and its size in seconds.

    `column` counts the powers of X's columns too. The unit is a day, but for durations
    that are all shorter. A power has that power of it.
    """
    j, lower = divmod(column, degree)
    if column < 0 or (kind := X.types[j].kind) not in "Mm":
        return None
    in_days = kind == "M" or abs(X.values[:, j]).max() >= SECONDS["day"]
    unit, power = "day" if in_days else "second", lower + 1
    size = float(np.float64(SECONDS[unit]) ** power)
    return f"{unit}^{power}" if lower else unit, size
