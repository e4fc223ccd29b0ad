"""Where a table begins: which row names the columns, and what they hold."""

import re
from collections import Counter
from itertools import pairwise

from linreg._data.cells import kind_of, usual_width
from linreg._data.grid import Grid

#: A comment starts with a lone #. #N/A and #1 are cells.
is_comment = re.compile(r"\s*#+([\s\0]|$)").match


class Sample:
    """The rows near the top of a table, as a measure for any one of them."""

    def __init__(self, grid: Grid, top: list[int]) -> None:
        self.plain = [row for row in top if not is_comment(grid.rows[row])] or top
        rows = [grid.cells(row) for row in self.plain]
        self.width = usual_width(rows)
        self.columns = [*zip(*(r for r in rows if len(r) == self.width), strict=True)]
        # The lower half is clear of titles.
        counts = [Counter(map(kind_of, c[len(c) // 2 :])) for c in self.columns]
        self.kinds = [max("number", "date", "text", key=c.__getitem__) for c in counts]
        self.used = {i for i, c in enumerate(counts) if c.total() > c["missing"]}

    def sort(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """Part a row's cells under numbers or dates into values and words."""
        found: tuple[list[str], list[str]] = [], []
        for i, (cell, kind) in enumerate(zip(cells, self.kinds, strict=False)):
            if i in self.used and kind != "text" and kind_of(cell) != "missing":
                found[kind_of(cell) != kind].append(cell)
        return found

    def is_full(self, cells: list[str]) -> bool:
        """Tell whether a row fills most columns. Row names often have no name."""
        filled = {i for i, cell in enumerate(cells) if cell} | {min(self.used or {0})}
        return 2 * len(filled & self.used) > len(self.used) and max(filled) < self.width


def find_header(grid: Grid, top: list[int], sample: Sample) -> int:
    """Find the row of names among the `top` rows, or -1 if there is none."""
    cells = {row: names_in(grid, row, sample) for row in top}
    full = [row for row in sample.plain if sample.is_full(cells[row])] or sample.plain
    first, titles = full[0], [row for row in sample.plain if row < full[0]]
    last = next((row for row in full[::-1] if sample.sort(cells[row])[0]), first)
    found: list[int] = []
    for before, row in pairwise([-1, *(r for r in sample.plain if first <= r <= last)]):
        values, words = sample.sort(cells[row])
        if not found:
            found += [row] * bool(words or _are_names(cells[row], sample))
        # Further down, names must start a block, and share no label with the data.
        elif len(words) >= max(1, len(values)):
            pairs = zip(cells[row], sample.columns, strict=False)
            is_new = all(column.count(cell) < 2 for cell, column in pairs if cell)
            found += [row] * (is_new and (before == found[-1] or row - 1 not in cells))

    if found and found[-1] in full and _are_names(cells[found[-1]], sample):
        above = [sample.sort(cells[row])[0] for row in full if row < found[-1]]
        # A gap sets titles apart, unless they have the numbers of another table.
        if not above or (found[-1] - 1 not in cells and not any(above[1:])):
            return found[-1]
    elif not found and not titles:
        if sum(map(bool, cells.get(first - 1, ()))) == sample.width:
            return first - 1  # a comment, as numpy writes its header
        if not _is_series([cell for cell in cells[first] if cell]):
            return -1
    rows = sorted({first, *(found[-3:] or titles[-1:])})
    answers = [*(grid.lines[row] for row in rows), False]
    reason = f"{grid.show(rows[-1])} may or may not name the columns."
    raise grid.ask(rows[-1], reason, "header", answers)


def names_in(grid: Grid, row: int, sample: Sample) -> list[str]:
    """Line a row up with the columns, as their names."""
    names = [" ".join(cell.split()) for cell in grid.cells(row)]
    if names[0].endswith(("#", ":")) and grid.choices["separator"] == " ":
        return names[1:] if len(names) > sample.width else names
    # R gives row names no name. Between commas, the extra cell may be half of 1,5.
    is_short = len(names) == sample.width - 1 == max(sample.used, default=0)
    is_like_r = names[1:] and (grid.starts_quoted or grid.choices["separator"] != ",")
    is_unique = len(set(sample.columns[0])) == len(sample.columns[0])
    return ["", *names] if is_short and is_like_r and is_unique else names


def _are_names(cells: list[str], sample: Sample) -> bool:
    """Accept a row with no numbers, or with numbers that count, as years do."""
    values, words = sample.sort(cells)
    first = int(values[0]) if values[1:] and values[0].isdecimal() else 0
    is_count = values == [str(first + i) for i in range(len(values))]
    is_labelled = words or 1800 < first < 2100 or cells[:2] == ["", "0"]
    return not values or bool(is_count and is_labelled)


def _is_series(cells: list[str]) -> bool:
    """Spot numbers that could be names: beside a label, or in order, as doses are."""
    found = re.findall(r"-?\d+[.,]?\d*", " ".join(cells))
    numbers = [float(number.replace(",", ".")) for number in found]
    in_order = len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])
    return in_order or "text" in map(kind_of, cells)
