"""A column as an axis shows it: numbers, dates in their zone, or durations."""

from datetime import UTC

from linreg._data.arrays import Matrix
from linreg._model.times import SECONDS, unit_for
from linreg._scene.numbers import number
from linreg._scene.typeset import literal


class Variable:
    """What one axis of a scatter plot shows: a column whose values cover `span`."""

    def __init__(self, column: Matrix, symbol: str, span: float) -> None:
        kind = column.types[0]
        self.name = literal(column.names[0], 1000) if column.names else symbol
        #: A unit that suits its range, if it is a time.
        self.time_unit = unit_for(span) if kind.kind in "Mm" else ""
        #: What its values are divided by, to be drawn.
        self.unit = 1
        self.zone = None
        if kind.kind == "M":
            self.zone = kind.metadata["zone"] if kind.metadata else UTC
        elif kind.kind == "m":
            self.name += f" ({self.time_unit}s)"
            self.unit = SECONDS[self.time_unit]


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
