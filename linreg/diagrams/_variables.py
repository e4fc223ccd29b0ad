"""A column as an axis shows it: numbers, dates in their zone, or durations."""

from datetime import UTC, tzinfo
from typing import NamedTuple

from linreg._data.arrays import Matrix
from linreg._scene.numbers import number
from linreg._scene.typeset import literal

#: Units of time, by their seconds.
_UNITS = {31557600: "year", 86400: "day", 3600: "hour", 60: "minute", 1: "second"}


class Variable(NamedTuple):
    """What one axis of a scatter plot shows."""

    name: str
    #: The seconds in a unit of time that suits its range, or 0 if it is not a time.
    seconds: int = 0
    zone: tzinfo | None = None

    @classmethod
    def of(cls, column: Matrix, symbol: str, span: float) -> "Variable":
        """Describe a column whose values cover `span`."""
        name = literal(column.names[0], 1000) if column.names else symbol
        kind, seconds = column.types[0], _unit(span)
        if kind.kind == "M":
            return cls(name, seconds, kind.metadata["zone"] if kind.metadata else UTC)
        if kind.kind == "m":
            return cls(f"{name} ({_UNITS[seconds]}s)", seconds)
        return cls(name)

    @property
    def unit(self) -> int:
        """What its values are divided by, to be drawn."""
        return 1 if self.zone else self.seconds or 1


def rate(slope: float, x: Variable, y: Variable) -> str:
    """Put a slope in words, where x or y is in seconds."""
    change, unit, per = slope * (x.seconds or 1), "", "per unit"
    if x.seconds:
        per = f"a{'n' * (x.seconds == 3600)} {_UNITS[x.seconds]}"
    if y.seconds:
        change, unit = change / _unit(change), f" {_UNITS[_unit(change)]}"
        unit += "s" * (number(abs(change)) != "1")
    return f"The line changes by ${number(change)}${unit} {per}"


def _unit(seconds: float) -> int:
    return next((size for size in _UNITS if abs(seconds) >= 2 * size), 1)
