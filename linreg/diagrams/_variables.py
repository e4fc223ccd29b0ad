"""A column as an axis shows it: numbers, dates in their zone, or durations."""

from datetime import UTC, tzinfo
from typing import NamedTuple

from linreg._data.arrays import Matrix
from linreg._model.times import SECONDS, unit_for
from linreg._scene.numbers import number
from linreg._scene.typeset import literal


class Variable(NamedTuple):
    """What one axis of a scatter plot shows."""

    name: str
    #: A unit that suits its range, if it is a time.
    time_unit: str = ""
    zone: tzinfo | None = None

    @classmethod
    def of(cls, column: Matrix, symbol: str, span: float) -> "Variable":
        """Describe a column whose values cover `span`."""
        name = literal(column.names[0], 1000) if column.names else symbol
        kind, unit = column.types[0], unit_for(span)
        if kind.kind == "M":
            return cls(name, unit, kind.metadata["zone"] if kind.metadata else UTC)
        if kind.kind == "m":
            return cls(f"{name} ({unit}s)", unit)
        return cls(name)

    @property
    def unit(self) -> int:
        """What its values are divided by, to be drawn."""
        return 1 if self.zone else SECONDS.get(self.time_unit, 1)


def rate(slope: float, x: Variable, y: Variable) -> str:
    """Put a slope in words, where x or y may be in seconds."""
    change, unit, per = slope * SECONDS.get(x.time_unit, 1), "", "per unit"
    if x.time_unit:
        per = "an hour" if x.time_unit == "hour" else f"a {x.time_unit}"
    if y.time_unit:
        name = unit_for(change)
        change /= SECONDS[name]
        unit = f" {name}" if number(abs(change)) == "1" else f" {name}s"
    return f"The line changes by ${number(change)}${unit} {per}"
