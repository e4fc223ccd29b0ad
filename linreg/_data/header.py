"""Where a table begins: which row names the columns, and what they hold."""

import re
from collections import Counter
from itertools import islice, pairwise

from linreg._data.cells import kind_of, unit_of, usual_width
from linreg._data.grid import Grid

#: A comment starts with a lone #. #N/A and #1 are cells.
is_comment = re.compile(r"\s*#+([\s\0]|$)").match


class Sample:
    """The rows near the top of a table, which show what each column holds."""

    def __init__(self, grid: Grid, body: list[int]) -> None:
        uncommented = (row for row in body if not is_comment(grid.rows[row]))
        self.rows = list(islice(uncommented, 200)) or body[:200]
        rows = [grid.cells(row) for row in self.rows]
        self.width = usual_width(rows)
        self.columns = [*zip(*(r for r in rows if len(r) == self.width), strict=True)]
        # The lower half is clear of titles.
        counts = [Counter(map(kind_of, c[len(c) // 2 :])) for c in self.columns]
        kinds = [max("number", "date", "text", key=c.__getitem__) for c in counts]
        #: The columns that hold anything, and the kind of those that are not text.
        self.used = {i for i, c in enumerate(counts) if c.total() > c["missing"]}
        self.kinds = {i: kinds[i] for i in self.used if kinds[i] != "text"}

    def values(self, cells: list[str]) -> list[str]:
        """List a row's numbers and dates that stand in columns of their kind."""
        return [c for i, c in enumerate(cells) if kind_of(c) == self.kinds.get(i)]

    def words(self, cells: list[str]) -> list[str]:
        """List what else a row has in the columns of numbers and dates."""
        found = [(c, self.kinds[i]) for i, c in enumerate(cells) if i in self.kinds]
        return [cell for cell, kind in found if kind_of(cell) not in (kind, "missing")]

    def is_new(self, cells: list[str]) -> bool:
        """Tell whether none of a row's cells recurs in its column."""
        pairs = zip(cells, self.columns, strict=False)
        return all(column.count(cell) < 2 for cell, column in pairs if cell)

    def has_new_unit(self, cells: list[str]) -> bool:
        """Spot a name such as "15 min" above numbers that have no such unit."""
        pairs = zip(map(unit_of, cells), self.columns, strict=False)
        return any(u.isalpha() and u not in map(unit_of, c[-3:]) for u, c in pairs)

    def is_full(self, cells: list[str]) -> bool:
        """Tell whether a row fills most columns. Row names often have no name."""
        filled = {i for i, cell in enumerate(cells) if cell} | {min(self.used or {0})}
        return 2 * len(filled & self.used) > len(self.used) and max(filled) < self.width


def find_header(grid: Grid, body: list[int], sample: Sample) -> int:
    """Find the row of names near the top, or -1 if there is none, or ask."""
    top = body[: body.index(sample.rows[-1]) + 1]
    cells = {row: names_in(grid, row, sample) for row in top}
    full = [row for row in sample.rows if sample.is_full(cells[row])] or sample.rows
    first, titles = full[0], [row for row in sample.rows if row < full[0]]
    candidates = _candidates(cells, full, sample)
    if candidates and _is_settled(candidates[-1], cells, full, sample):
        return candidates[-1]
    if not candidates and not titles:
        if sum(map(bool, cells.get(first - 1, ()))) == sample.width:
            return first - 1  # a comment, as numpy writes its header
        if not _could_be_names([cell for cell in cells[first] if cell]):
            return -1
    # Names may pass for a title, if notes beside the table make it wider.
    titles = [row for row in titles if not sample.values(cells[row])] or titles
    rows = sorted({first, *candidates[-3:], *titles[-1:]})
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


def _candidates(
    cells: dict[int, list[str]], full: list[int], sample: Sample
) -> list[int]:
    """List the rows that look like names, down to the last row of data.

    After the first, such a row must be mostly words, follow a gap or another such
    row, and share no label with the data. A new unit does as well as words.
    """
    last = next((row for row in full[::-1] if sample.values(cells[row])), full[0])
    found: list[int] = []
    for above, row in pairwise([-1, *(r for r in sample.rows if full[0] <= r <= last)]):
        if found and above != found[-1] and row - 1 in cells:
            continue
        values, words = sample.values(cells[row]), sample.words(cells[row])
        if found:
            is_wordy = len(words) >= max(1, len(values)) and sample.is_new(cells[row])
            is_candidate = is_wordy or sample.has_new_unit(cells[row])
        else:
            is_candidate = bool(words) or _are_names(cells[row], sample)
        if is_candidate:
            found.append(row)
    return found


def _is_settled(
    row: int, cells: dict[int, list[str]], full: list[int], sample: Sample
) -> bool:
    """Accept a full row of names if it is the first, or a gap sets the titles apart.

    Titles have no numbers below their first line, or they could be another table.
    """
    above = [cells[other] for other in full if other < row]
    starts_block = row - 1 not in cells and row + 1 in cells
    is_top = not above or (starts_block and not any(map(sample.values, above[1:])))
    return is_top and row in full and _are_names(cells[row], sample)


def _are_names(cells: list[str], sample: Sample) -> bool:
    """Accept words, or numbers that count up: years, or pandas' 0, 1, 2."""
    values = sample.values(cells)
    first = int(values[0]) if values[1:] and values[0].isdecimal() else 0
    is_count = values == [str(first + i) for i in range(len(values))]
    is_labelled = sample.words(cells) or 1800 < first < 2100 or cells[:2] == ["", "0"]
    return not values or bool(is_count and is_labelled)


def _could_be_names(cells: list[str]) -> bool:
    """Spot numbers that stand beside a label, or in order, as doses do."""
    found = re.findall(r"-?\d+[.,]?\d*", " ".join(cells))
    numbers = [float(number.replace(",", ".")) for number in found]
    in_order = len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])
    return in_order or "text" in map(kind_of, cells)
