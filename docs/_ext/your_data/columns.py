"""What a table's columns can be used for, and which to start with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg import Table
from linreg._data.cells import MISSING_LABELS
from linreg._data.selection import MAX_LEVELS

_RESPONSE_NAMES = {"y", "response", "target", "outcome"}
_MOST_AT_FIRST = 20


def is_text(column: NDArray[Any]) -> bool:
    """Tell a text column from a numeric one."""
    return column.dtype == object


def levels(column: NDArray[Any]) -> set[str]:
    """Give the different values of a text column."""
    return set(column) - MISSING_LABELS


def describe(table: Table) -> list[dict[str, Any]]:
    """List the columns, with the levels of each that could be a text predictor."""
    described = []
    for name, column in table.items():
        found = levels(column) if is_text(column) else set()
        few = sorted(found) if len(found) <= MAX_LEVELS else []
        described.append({"name": name, "isText": is_text(column), "levels": few})
    return described


def first_choice(table: Table) -> tuple[str | None, list[str]]:
    """Pick the last measurement as the response, and the others as predictors."""
    merits = {name: _merit(c) for name, c in table.items() if c.dtype == float}
    if not merits:
        return None, []
    response = max(
        reversed(merits), key=lambda n: (n.lower() in _RESPONSE_NAMES, merits[n])
    )
    del merits[response]
    rows = len(table.lines)
    groups = [
        name
        for name, column in table.items()
        if is_text(column) and 1 < len(levels(column)) <= min(MAX_LEVELS, rows / 2)
    ]
    predictors = [name for name in merits if merits[name] >= 2]
    fallback = [name for name in merits if merits[name]][-1:]
    predictors = predictors or groups[:1] or fallback or list(merits)[:1]

    # Each predictor costs the rows that lack it, and must leave room for a residual.
    kept, chosen = ~np.isnan(table[response]), list[str]()
    enough = 0.8 * kept.sum()
    for name in predictors:
        left = kept if is_text(table[name]) else kept & ~np.isnan(table[name])
        if left.sum() >= max(enough, len(chosen) + 3):
            kept = left
            chosen.append(name)
    return response, chosen[:_MOST_AT_FIRST] or predictors[:1]


def _merit(column: NDArray[np.float64]) -> int:
    """Score a column: 0 useless, 1 a counter or sparse, 2 a code, 3 a measurement."""
    values = column[~np.isnan(column)]
    different = len(np.unique(values))
    if different < 2 or np.isinf(values).any():
        return 0
    if 2 * len(values) < len(column) or (np.diff(values) == 1).all():
        return 1
    return 3 if different > min(10, len(values) / 2) else 2
