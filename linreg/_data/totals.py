"""Rows of totals at the foot of a table, which would wreck a regression."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg._data.cells import quote, readings
from linreg._data.rows import Row

_TOTAL = (
    r"(grand )?totals?|sum|mean|average|avg|summe|gesamt|mittelwert|somme|moyenne"
    r"|totale|totaal|suma"
)
_STATISTIC = r"median|min(imum)?|max(imum)?|sd|st(d|andard)?\.? ?dev\w*|std|count|n"


def split_off_totals(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Part the data from closing rows labelled Total or Mean, and SD and the like."""
    start = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        label = _label(rows[index])
        if not re.fullmatch(f"{_TOTAL}|{_STATISTIC}", label):
            break
        # A label that is also used further up is a category.
        if re.fullmatch(_TOTAL, label) and label not in map(_label, rows[:index]):
            start = index
    return rows[:start], rows[start:]


def check_totals(row: Row, numbers: dict[int, NDArray[Any]]) -> None:
    """Refuse a row labelled as totals unless it has some column's sum or mean."""
    for position, cell in enumerate(row.cells):
        if position in numbers and (values := _finite(numbers[position])).size:
            for value in readings(cell):
                # Totals are often of unrounded numbers, or rounded themselves.
                if np.isclose(value, [values.sum(), values.mean()], 0.01, 0).any():
                    return
    raise ValueError(
        f"Line {row.line} is labelled {quote(_label(row))}, but does not match the "
        "rows above it. Delete it if it sums them up, or rename it if it is data."
    )


def check_last_row(line: int, numbers: dict[int, NDArray[Any]]) -> None:
    """Refuse a last row that adds up the others, whatever its label."""
    filled = [column for column in numbers.values() if np.isfinite(column[-1])]
    # One matching column, with no empty cell beside it, could be chance.
    is_telling = len(filled) > 1 or 0 < len(filled) < len(numbers)
    if is_telling and all(
        np.count_nonzero(above := _finite(column[:-1])) > 2
        and np.isclose(column[-1], above.sum(), 1e-9, 0)
        for column in filled
    ):
        raise ValueError(
            f"Line {line} is the sum of the rows above it. Delete it if it holds "
            "totals, or move it up if it is data."
        )


def _label(row: Row) -> str:
    return next(filter(None, map(str.strip, row.cells))).lower().rstrip(": ")


def _finite(values: NDArray[Any]) -> NDArray[Any]:
    return values.compress(np.isfinite(values))
