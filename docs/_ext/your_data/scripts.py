"""Write the script that repeats, in Python, what the page shows.

Whatever came from the reader enters it through `repr`, so it can only be data.
"""

import math
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from your_data.analysis import Analysis

_WIDTH = 88


class Source(NamedTuple):
    """Where a table came from. Without a file, its cells go into the script."""

    file: str | None
    decimal: str | None
    credit: str


def write(analysis: Analysis, source: Source) -> str:
    """Write a script that reads the table, prints the fit and draws its pictures."""
    choices, data = analysis.choices, analysis.data
    through_zero = "" if choices.intercept else ", intercept=False"
    base = f", base={data.base | choices.base!r}" if data.base or choices.base else ""
    lines = [
        "import matplotlib.pyplot as plt",
        "",
        "import linreg",
        "from linreg import figures",
        "",
        *_table(analysis, source),
        *_moves(analysis),
        "",
        f"response = {data.response!r}",
        f"predictors = {choices.predictors!r}",
        f"data = linreg.select(table, response, predictors{base}{through_zero})",
        "y = {response: data.y}",
        f"fit = linreg.fit(data.X, y{through_zero})",
        "print(fit.summary())",
        "",
    ]
    if analysis.axes:
        lines.append(f"figures.scatter(data.X, y{through_zero})")
    if analysis.has_triangle:
        focus = f", focus={analysis.focus!r}" * (len(data.X) > 1)
        lines.append(f"figures.oyd_triangle(data.X, y{focus}{through_zero})")
    return "\n".join([*lines, "plt.show()", ""])


def _table(analysis: Analysis, source: Source) -> Iterator[str]:
    if source.file is not None:
        decimal = f", decimal={source.decimal!r}" if source.decimal else ""
        yield "# Run this in the folder that holds the file, or give its whole path."
        yield f"table = linreg.read_table({source.file!r}{decimal})"
        return
    yield from (f"# {line}" for line in textwrap.wrap(source.credit, _WIDTH - 2))
    yield "table = {"
    for name in [analysis.data.response, *analysis.choices.predictors]:
        yield f"    {name!r}: ["
        line = " " * 7
        for value in map(_literal, analysis.table[name].tolist()):
            if len(line) + len(value) + 2 > _WIDTH and line.strip():
                yield line
                line = " " * 7
            line += f" {value},"
        yield line
        yield "    ],"
    yield "}"


def _moves(analysis: Analysis) -> Iterator[str]:
    data, rows = analysis.data, analysis.rows
    if analysis.choices.moves:
        yield from ("", "# The points that you moved.")
    for point, *_ in sorted(analysis.choices.moves, key=lambda move: move[0]):
        moved = {**({} if data.levels else data.X), data.response: data.y}
        for name, column in moved.items():
            if column[point] != analysis.table[name][rows[point]]:
                value = _literal(float(column[point]))
                yield f"table[{name!r}][{rows[point]}] = {value}"


def _literal(value: float | str) -> str:
    if isinstance(value, str):
        return repr(value)
    return "None" if math.isnan(value) else repr(value).removesuffix(".0")
