"""From the reader's choices to a fitted regression."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import linreg
from linreg._data.arrays import Array
from linreg._data.selection import MAX_LEVELS
from linreg._scene.numbers import round_step
from linreg.diagrams._system import quiet_fit
from your_data.columns import is_text, levels

#: Beyond these, a fit would take a browser minutes, or more memory than it has.
MOST_TERMS, MOST_NUMBERS = 300, 20_000_000


@dataclass(frozen=True)
class Choices:
    """The state of the page's form.

    A point is a position among the rows used. Each of `moves` is a point and its new
    x and y, with None for one that stays; `point` is the one with the ring.
    """

    response: str | None
    predictors: list[str]
    intercept: bool = True
    base: dict[str, str] = field(default_factory=dict)
    focus: str | None = None
    moves: list[tuple[int, float | None, float | None]] = field(default_factory=list)
    point: int = 0


class Axis(NamedTuple):
    """An axis along which points are dragged. Its ends are multiples of `step`."""

    low: float
    high: float
    step: float

    def place(self, value: float) -> float:
        """Keep a value on the axis, with no finer digits than a hand can set."""
        within = min(max(value, self.low), self.high)
        return round(within, -int(np.floor(np.log10(self.step / 4))))


@dataclass(frozen=True)
class Analysis:
    """A regression, and what it was made from.

    `data` has the points where the reader left them. There are `axes` only when the
    fit has one column, so that points can be dragged; `line` is then the heights of
    the fitted line's ends before any were.
    """

    table: linreg.Table
    choices: Choices
    data: linreg.Selection
    fit: linreg.Fit
    axes: tuple[Axis, Axis] | None = None
    line: tuple[float, ...] = ()

    @property
    def focus(self) -> str:
        """The term that has an arrow of its own."""
        wanted = self.choices.focus
        return wanted if wanted and wanted in self.data.X else next(iter(self.data.X))

    @property
    def rows(self) -> NDArray[np.intp]:
        """The table's row for each point."""
        return np.delete(np.arange(len(self.table.lines)), list(self.data.dropped))

    @property
    def has_triangle(self) -> bool:
        """Whether y has any length to draw."""
        return not np.isnan(self.fit.r2)


def analyse(table: linreg.Table, choices: Choices) -> Analysis:
    """Fit the chosen regression, or raise ValueError with words for the reader."""
    if len(table) == 1:
        raise ValueError(
            "This table has one column. A regression needs two: a response, and a "
            "predictor to explain it with."
        )
    if choices.response is None:
        raise ValueError("No column holds only numbers, so none can be the response.")
    _check_size(table, choices.predictors)
    data = linreg.select(
        table,
        choices.response,
        choices.predictors,
        base=choices.base,
        intercept=choices.intercept,
    )
    fit = quiet_fit(data.X, {data.response: data.y}, intercept=choices.intercept)
    if len(data.X) > 1:
        return Analysis(table, choices, data, fit)

    # The axes are those of the unmoved points, so they hold still during a drag.
    ((name, x),) = data.X.items()
    axes = _axis(x), _axis(data.y)
    line = float(fit.fitted.min()), float(fit.fitted.max())
    if choices.moves:
        x, y = x.copy(), data.y.copy()
        for point, across, up in choices.moves:
            if across is not None and not data.levels:
                x[point] = axes[0].place(across)
            if up is not None:
                y[point] = axes[1].place(up)
        data = replace(data, X={name: x}, y=y)
        fit = quiet_fit(data.X, {data.response: y}, intercept=choices.intercept)
    return Analysis(table, choices, data, fit, axes, line)


def _check_size(table: linreg.Table, predictors: list[str]) -> None:
    # A text column with too many levels gets a better message from select.
    counts = [len(levels(table[n])) - 1 if is_text(table[n]) else 1 for n in predictors]
    terms = sum(count for count in counts if count < MAX_LEVELS)
    most = min(MOST_TERMS, MOST_NUMBERS // len(table.lines))
    if terms > most:
        raise ValueError(
            f"These predictors make {terms:,} columns, and with this many rows the "
            f"page can fit {most:,}. Choose fewer, or use linreg in Python."
        )


def _axis(values: Array) -> Axis:
    """Leave room round the values, to drag a point into."""
    low, high = float(values.min()), float(values.max())
    reach = max(abs(low), abs(high))
    span = high - low if high - low > 1e-13 * reach else reach or 1.0
    step = round_step(span / 100)
    ends = np.floor((low - 0.12 * span) / step), np.ceil((high + 0.12 * span) / step)
    rough = Axis(float(ends[0] * step), float(ends[1] * step), step)
    return Axis(rough.place(rough.low), rough.place(rough.high), step)
