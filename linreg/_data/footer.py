"""Where a table ends: above its notes, and above rows that sum up the others."""

import re

import numpy as np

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
        is_prose = _is_prose(label := next(filter(None, cells), "")) and not has_prose
        if values and not (is_prose and is_apart and ": " in label):
            break
        if is_prose or is_apart or len(cells) < sample.width or words == [label]:
            count = i
    return count


def count_above_summary(grid: Grid, body: list[int], columns: list[Column]) -> int:
    """Count the rows above a closing total, and ask about any that might be one."""
    by_column = [_chances(c) for c in columns if c.kind == "number"]
    for i in range(max(1, len(body) - _LAST_ROWS), len(body)):
        chances = [column[i] for column in by_column if i in column]
        # Any of the row's numbers might have been the ones to match.
        chance = np.prod([min(1, p * len(chances)) for p in chances])
        above = " ".join(grid.rows[j] for j in body[max(0, i - 200) : i]).lower()
        text, is_last = grid.rows[body[i]].lower(), i == len(body) - 1
        # A label decides nothing by itself: it only makes the row worth a question.
        is_odd = any(word in text and word not in above for word in ("total", ": "))
        is_odd |= columns[0].strays().tolist() == [*range(i, len(body))]
        if is_odd and is_last and chance == 0:
            return i
        is_first_gap = body[i] - body[0] > i == body[i - 1] - body[0] + 1
        is_apart = is_first_gap and i > max(1, len(body) - 3)
        if is_odd or is_apart or chance < (0.02 if is_last else 0.001):
            reason = f"{grid.show(body[i])} could be data, or a summary or a note."
            ends = [grid.lines[body[i - 1]], grid.lines[body[-1]]]
            raise grid.ask(body[i], reason, "end", ends)
    return len(body)


def _chances(column: Column) -> dict[int, float]:
    """For the last rows, estimate the chance of coming so near the sum or the mean."""
    values, steps = column.numbers(column.marks[0])
    known = values[rows := np.flatnonzero(np.isfinite(values))]
    chances = dict.fromkeys(rows[-_LAST_ROWS:], 1.0)
    for n, row in enumerate(chances, len(rows) - len(chances)):
        value, above, total = known[n], known[:n], known[:n].sum()
        step = max(steps[column.ids[row]], 1e-9 * abs(value))
        # A zero, or a match with just two terms, is too common to tell anything.
        if not value or np.count_nonzero(above[-1000:]) < 3:
            continue
        # A sum of terms of one sign stands far out, even if they were rounded.
        if abs(total / value - 1) < 0.005 and (above // value == 0).all():
            chances[row] = 0
        elif min(abs(value - total), abs(value - total / n)) < 0.51 * step:
            chances[row] = max(step / (np.ptp(above) + step), np.mean(above == value))
    return chances
