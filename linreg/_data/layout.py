"""Which of a grid's rows are the names, and which the data."""

import re
from bisect import bisect_left, bisect_right

from linreg._data.columns import Column, split_columns
from linreg._data.grid import JOINT, Grid
from linreg._data.header import Sample, find_header, is_comment, names_in
from linreg._data.totals import count_above_totals

# Neither empty, nor a rule such as ---+---.
_has_content = re.compile(r"[\s\0]*+(?![+|:]?[-=_─]{3}[-=_─+|:\s\0]*$).").match
_is_prose = re.compile(r": |\b(?:[^\W\d]{2,},? ){3}").search


def lay_out(grid: Grid) -> tuple[list[int], list[int], list[str], list[Column]]:
    """Give the rows of data, the rows skipped, the names and the columns."""
    header, end = grid.choices["header"], grid.choices["end"]
    filled = [i for i, r in enumerate(grid.rows) if r[:1].isalnum() or _has_content(r)]
    head = bisect_left(grid.lines, header) if header else -1
    body = _below(head, [i for i in filled if grid.lines[i] <= end] if end else filled)
    sample = Sample(grid, body)
    head = find_header(grid, body, sample) if header is None else head
    grid.choices["header"] = head >= 0 and grid.lines[head]
    names = names_in(grid, head, sample) if head >= 0 else [""] * sample.width
    if missing := grid.choices["missing"]:
        codes = "|".join(re.escape(str(code).removesuffix(".0")) for code in missing)
        code = re.compile(rf"(?<![^\0])\s*(?:{codes})(?:[.,]0+)?\s*(?![^\0])")
        grid.rows = [code.sub("", row) for row in grid.rows]
    body = [i for i in body if "#" not in grid.rows[i] or not is_comment(grid.rows[i])]
    body = _below(head, body)
    while body[1:] and _is_heading(grid.cells(body[0]), sample, head >= 0):
        del body[0]
    body = body if end else body[: _count_above_notes(grid, body, sample)]
    columns = _split(grid, body, names)
    if not end and (count := count_above_totals(grid, body, columns)) < len(body):
        columns = _split(grid, body := body[:count], names)
    grid.choices["end"] = grid.lines[body[-1]]
    return body, sorted(set(filled).difference(body, [head])), names, columns


def _below(head: int, rows: list[int]) -> list[int]:
    if not rows or rows[-1] <= head:
        raise ValueError("The file is empty, or has no rows of data below its header.")
    return rows[bisect_right(rows, head) :]


def _is_heading(cells: list[str], sample: Sample, has_names: bool) -> bool:
    """Spot units or (1), (2), (3) below the names, or a title where there are none."""
    if sample.values(cells):
        return "(1)(2)" in "".join(cells[:3])
    return len(sample.words(cells)) > 1 or not (has_names or sample.is_full(cells))


def _count_above_notes(grid: Grid, body: list[int], sample: Sample) -> int:
    """Count the rows above the notes that end a file.

    A note is prose, too short, alone in a column of numbers, or a part row below a
    gap. It holds no values, unless it is like "Source: a survey, 2021" below a gap.
    """
    count, has_prose = len(body), any(_is_prose(grid.rows[i]) for i in body[:2])
    for i in range(len(body) - 1, 0, -1):
        cells, is_apart = grid.cells(body[i]), body[i] - 1 != body[i - 1]
        label, *rest = [*filter(None, cells)] or [""]
        is_prose = _is_prose(label) and not has_prose
        is_source = is_prose and is_apart and ": " in label
        if not sample.kinds or (sample.values(cells) and not is_source):
            break
        is_part = is_apart and not (rest and sample.is_full(cells))
        is_alone = not rest and sample.words(cells)
        if is_prose or is_part or is_alone or len(cells) < sample.width:
            count = i
    return count


def _split(grid: Grid, body: list[int], names: list[str]) -> list[Column]:
    """Split rows into columns. Only empty, unnamed cells may be extra or lacking."""
    rows, width = [grid.rows[i] for i in body], len(names)
    if columns := split_columns(rows, width, grid.choices):
        return columns
    for i, cells in enumerate(row.split(JOINT) for row in rows):
        if any(map(str.strip, cells[width:] + names[len(cells) :])):
            reason = f"{grid.show(body[i])} has {len(cells)} cells, not {width}."
            reason += " Mend it if it is data, or check the separator and the header."
            if i == 0:
                raise grid.ask(body[i], reason, "header", [grid.lines[body[i]], False])
            raise grid.ask(body[i], reason, "end", [grid.lines[body[i - 1]]])
        rows[i] = JOINT.join((cells + [""] * width)[:width])
    return split_columns(rows, width, grid.choices)
