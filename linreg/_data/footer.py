"""Where a table ends: above its notes, and above rows that sum up the others."""

import re

import numpy as np
from numpy.typing import NDArray

from linreg._data.columns import Column
from linreg._data.grid import Grid
from linreg._data.header import Sample

_LAST_ROWS = 8  # room for a total, a mean, a standard deviation and the like
_is_prose = re.compile(r": |\b(?:[^\W\d]{2,},? ){3}").search


def count_above_notes(grid: Grid, body: list[int], sample: Sample) -> int:
    """Count the rows above the notes that end a file."""
    count, has_prose = len(body), any(_is_prose(grid.rows[i]) for i in body[:2])
    for i in range(len(body) - 1, 0, -1):
        cells, is_apart = grid.cells(body[i]), body[i] - 1 != body[i - 1]
        values, words = sample.sort(cells)
        is_prose = not has_prose and _is_prose(label := next(filter(None, cells), ""))
        if values and not (is_prose and is_apart and ": " in label):
            break
        is_alone = is_apart or sum(map(bool, cells)) == 1 < sample.width
        if is_prose or len(cells) < sample.width or (words and is_alone):
            count = i
    return count


def count_above_summary(grid: Grid, body: list[int], columns: list[Column]) -> int:
    """Count the rows above a closing total, and ask about any that might be one."""
    numbers = [(c.ids, *c.numbers(c.marks[0])) for c in columns if c.kind == "number"]
    for i in range(max(1, len(body) - _LAST_ROWS), len(body)):
        known = [(v, steps[ids[i]]) for ids, v, steps in numbers if np.isfinite(v[i])]
        # Any of the row's numbers might have been the ones to match.
        chances = [_chance(values[i], step, values[:i]) for values, step in known]
        chance = np.prod([min(1, p * len(known)) for p in chances])
        above = " ".join(grid.rows[j] for j in body[max(0, i - 200) : i]).lower()
        text, is_last = grid.rows[body[i]].lower(), i == len(body) - 1
        # A label decides nothing by itself: it only makes the row worth a question.
        labels = ["total", ": "] if is_last else ["total"]
        is_odd = any(label in text and label not in above for label in labels)
        is_odd |= np.array_equal(columns[0].strays(), range(i, len(body)))
        if is_odd and is_last and chance == 0:
            return i
        is_first_gap = body[i] - body[0] > i == body[i - 1] - body[0] + 1
        is_apart = is_first_gap and i > max(1, len(body) - 3)
        if is_odd or is_apart or chance < (0.02 if is_last else 0.001):
            reason = f"{grid.show(body[i])} could be data, or a summary or a note."
            ends = [grid.lines[body[i - 1]], grid.lines[body[-1]]]
            raise grid.ask(body[i], reason, "end", ends)
    return len(body)


def _chance(value: float, step: float, above: NDArray[np.float64]) -> float:
    """Estimate the chance that data would come so near the sum or mean above them.

    `step` is what 1 is worth in the value's last digit.
    """
    above, step = above[np.isfinite(above)], max(step, 1e-9 * abs(value))
    total, count = above.sum(), np.count_nonzero(above) if value else 0
    # A sum of terms of one sign stands far out, even if they were rounded.
    is_sum = count > 2 and abs(value - total) < 0.005 * abs(total)
    if is_sum and (above / total).min() >= 0 and (above / total).max() < 0.99:
        return 0
    if count < 3 or min(abs(value - total / n) for n in (1, len(above))) > 0.51 * step:
        return 1
    return float(max(step / (np.ptp(above) + step), np.mean(above == value)))
