"""Rows that sum up other rows, judged by how unlikely their numbers are by chance."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg._data.cells import kind_of
from linreg._data.columns import Column
from linreg._data.grid import JOINT, Grid

_LAST_ROWS = 8  # room for a total, a mean, a standard deviation and the like
_FIRST_ROWS, _FIRST_COLUMNS = 200, 10  # subtotals recur, so a corner shows them
_MEDIAN_ROWS = 1000  # past this a median is slow to find, and one row matters little
_ROUNDING = 0.005  # how far, as a share, a total may be from its rounded terms' sum


@np.errstate(over="ignore", invalid="ignore")
def count_above_totals(grid: Grid, body: list[int], columns: list[Column]) -> int:
    """Count the rows above a closing total, and ask about any other summary row."""
    count, is_certain = _closing_summary(grid, body, columns)
    ends = sorted({grid.lines[body[count - 1]], grid.lines[body[-1]]})
    if inner := _inner_totals(grid, body, columns, count):
        reason = f"{grid.show(body[inner[0]])} is the sum of rows next to it. Delete"
        reason += " any totals and subtotals from the file, or confirm that it is data."
        raise grid.ask(
            body[inner[0]], reason, "end", ends if count > inner[-1] else ends[-1:]
        )
    if not is_certain:
        reason = f"{grid.show(body[count])} could be data, or a summary or a note."
        raise grid.ask(body[count], reason, "end", ends)
    return count


def _closing_summary(
    grid: Grid, body: list[int], columns: list[Column]
) -> tuple[int, bool]:
    """Count the rows above any that may sum the table up, and say if that is certain.

    It is for a last row that has both a clear sum and an odd label. An odd label, a
    gap or an unlikely match alone leaves a doubt.
    """
    by_column = [_closing_chances(c) for c in columns if c.kind == "number"]
    for i in range(max(1, len(body) - _LAST_ROWS), len(body)):
        chances = [column[i] for column in by_column if i in column]
        above = " ".join(grid.rows[j] for j in body[max(0, i - 200) : i]).lower()
        text, is_last = grid.rows[body[i]].lower(), i == len(body) - 1
        is_odd = any(word in text and word not in above for word in ("total", ": "))
        is_odd |= columns[0].strays().tolist() == [*range(i, len(body))]
        # Without a label of its own, a summary matches in at least half its columns.
        has_label = "text" in (kind_of(c) for c in text.split(JOINT) if c not in above)
        is_possible = has_label or 2 * sum(p < 1 for p in chances) >= len(chances)
        chance = _joint(chances) if is_possible or is_odd else 1
        is_first_gap = body[i - 1] - body[0] == i - 1 and body[i] - body[0] > i
        is_apart = is_first_gap and i > max(1, len(body) - 3)
        if is_odd or is_apart or chance < (0.02 if is_last else 0.001):
            return i, is_odd and is_last and chance == 0
    return len(body), True


def _closing_chances(column: Column) -> dict[int, float]:
    """For the last rows, estimate the chance of being so near a sum, mean or median."""
    values, steps = column.numbers(column.marks[0])
    known = values[rows := np.flatnonzero(np.isfinite(values))]
    chances = dict.fromkeys(rows[-_LAST_ROWS:], 1.0)
    for n, row in enumerate(chances, len(rows) - len(chances)):
        value, above, total = known[n], known[:n], known[:n].sum()
        step = max(steps[column.ids[row]], 1e-9 * abs(value))
        # A zero, or a match with just two terms, is too common to tell anything.
        if not value or np.count_nonzero(above[-1000:]) < 3:
            continue
        centres = [total / n, np.median(above)] if n <= _MEDIAN_ROWS else [total / n]
        if abs(total) < 2 * abs(value) and _is_clear_sum(value, above):
            chances[row] = 0
        elif min(abs(value - summary) for summary in [total, *centres]) < 0.51 * step:
            chances[row] = max(step / (np.ptp(above) + step), np.mean(above == value))
    return chances


def _inner_totals(
    grid: Grid, body: list[int], columns: list[Column], closing: int
) -> list[int]:
    """Find a total in the first row, or subtotals, other than at row `closing`."""
    numeric = [column for column in columns if column.kind == "number"]
    parsed = [column.numbers(column.marks[0])[0] for column in numeric[:_FIRST_COLUMNS]]
    values = [np.where(np.isfinite(column), column, 0) for column in parsed]
    # A total has a label, or an empty cell in its place.
    is_labelled: Any = np.isnan([c[:_FIRST_ROWS] for c in parsed]).any(axis=0)
    is_labelled |= len(numeric) < len(columns)
    if not numeric or not is_labelled.any():
        return []
    sums = (_is_clear_sum(v[0], v[1:end]) for v in values for end in (closing, None))
    if is_labelled[0] and any(sums):
        return [0]
    by_column = [_group_chances(column[:_FIRST_ROWS]) for column in values]
    matches = np.mean([chances < 1 for chances in by_column], axis=0)
    if rows := _subtotals_in_turn(matches > 0.5):
        return [row for row in rows if is_labelled[row]]
    # How many such matches chance would give, with each row tried up and down.
    expected = _joint(by_column).min(axis=1) * 2 * len(matches)
    says_total = ["total" in grid.rows[i].lower() for i in body[:_FIRST_ROWS]]
    expected[matches.any(axis=1) & says_total] = 0
    rows = [i for i, e in enumerate(expected) if e < 0.5 and is_labelled[i]]
    rows = [row for row in rows if row < closing]
    return rows if np.prod(expected[rows]) < 0.003 else []


def _subtotals_in_turn(is_sum: NDArray[Any]) -> list[int]:
    """Find sums whose groups follow each other through the table, or five times.

    Even small counts seldom do that by chance. One row is left for a grand total.
    """
    down = range(len(is_sum))
    for order in down, down[::-1], down[-2::-1]:
        rows, start = list[int](), 0
        for place, row in enumerate(order):
            if is_sum[row, order[start]]:
                rows.append(row)
                start = place + 1
        if len(rows) >= (2 if start >= len(order) - 1 else 5):
            return sorted(rows)
    return []


def _group_chances(values: NDArray[Any]) -> NDArray[Any]:
    """Estimate, at [i, j], the chance that value i is so near the sum of a group.

    The group is the two or more values next to i, as far as j. No match gives 1.
    """
    unit = 10 ** np.floor(np.log10(np.abs(values).max() + 1e-290) - 11)
    whole = np.round(values / unit)
    i, j = np.ogrid[: len(values), : len(values)]
    start, stop = np.minimum(i + 1, j), np.maximum(i, j + 1)
    sums, terms = np.cumsum([[0, *whole], [0, *(whole != 0)]], axis=1)
    # Round numbers match often, so count in steps of the greatest common divisor of
    # values i to j. That of the column would be lost to one value with many digits.
    divisors = np.gcd.accumulate(whole.astype(np.int64) * (j >= i), axis=1)
    step = np.maximum(divisors, divisors.T).clip(1)
    miss, size = abs(sums[stop] - sums[start] - whole[i]) / step, abs(whole[i]) / step
    count = terms[stop] - terms[start]
    # Rounding moves each term by up to half a step.
    is_match = (miss < _ROUNDING * size) & (2 * miss <= count) & (count > 1)
    # Each term moves the running sum on by about size / count.
    return np.where(is_match, (2 * miss + 1) * count / size.clip(1), 1)


def _is_clear_sum(value: float, terms: NDArray[Any]) -> bool:
    """Spot a sum of three or more terms of one sign, which stands far out from them."""
    is_sum = abs(terms.sum() - value) < _ROUNDING * abs(value)
    return bool(is_sum and np.count_nonzero(terms) > 2 and (terms / value >= 0).all())


def _joint(chances: list[Any]) -> Any:
    """Combine the columns' chances, given that those that missed might have matched."""
    places = 1 + sum(p >= 1 for p in chances)
    return np.prod([np.minimum(1, p * places) for p in chances], axis=0)
