"""Where the table lies among a file's rows: titles, header, body and footnotes."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice

from linreg._data.cells import JOINT, Column, is_missing, is_number, quote
from linreg._data.rows import SAMPLE_ROWS, Row, usual_width
from linreg._data.totals import split_off_totals

_BATCH_ROWS = 200


def lay_out(rows: Iterator[Row], notes: list[str]) -> tuple[list[Column], list[Row]]:
    """Return the columns, and any rows of totals; say in `notes` what was skipped."""
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise ValueError("The file is empty.")
    width = usual_width(sample)
    used, numeric = _survey([row for row in sample if len(row.cells) >= width], width)
    start = _find_header(sample, width, used, numeric)
    header, body = sample[start], sample[start + 1 :]
    notes += [_skipped(row, "a title") for row in sample[:start]]
    names = [" ".join(cell.split()) for cell in header.cells]
    if _is_data(header, body, numeric, has_title=start > 0):
        names, body = [""] * width, sample
        notes.append("The file has no header, so its columns are numbered.")
    elif _lacks_row_name_cell(sample, start):
        names.insert(0, "")
    if not body:
        raise ValueError(f"There are no rows of data under line {header.line}.")

    # Rows are packed into columns a batch at a time, always holding back the last
    # ones, which may turn out to be footnotes or totals.
    pieces: list[list[str]] = [[] for _ in names]
    lines = array("q")

    def pack(batch: list[Row]) -> None:
        cells = [
            row.cells if len(row.cells) == len(names) else _refit(row, names, header)
            for row in batch
        ]
        for column, piece in zip(pieces, zip(*cells, strict=True), strict=True):
            column.append(JOINT.join(piece))
        lines.extend(row.line for row in batch)

    while len(batch := list(islice(rows, _BATCH_ROWS))) == _BATCH_ROWS:
        pack(body)
        body = batch
    body += batch
    end = _find_footnotes(body, width, numeric)
    footnotes = body[end:]
    body, totals = split_off_totals(body[:end])
    notes += [_skipped(row, "a summary of the rows above") for row in totals]
    notes += [_skipped(row, "a note") for row in footnotes]
    pack(body)

    columns: dict[str, Column] = {}
    for position, (name, column) in enumerate(zip(names, pieces, strict=True)):
        text = JOINT.join(column)
        column.clear()
        if not name and not re.search(r"[^\s\0]", text):
            continue
        name = name or f"column {position + 1}"
        if name in columns:
            raise ValueError(
                f"Line {header.line} names two columns {quote(name)}. Rename the "
                f"second, which is column {position + 1}."
            )
        columns[name] = Column(name, text, lines, position)
    return list(columns.values()), totals


def _skipped(row: Row, what: str) -> str:
    return f"Line {row.line}, {quote(' '.join(row.cells))}, was skipped as {what}."


def _survey(rows: list[Row], width: int) -> tuple[set[int], set[int]]:
    """Find the positions that hold anything, and those that mostly hold numbers."""
    used, numeric = set(), set()
    for i in range(width):
        # The lower half is clear of titles.
        cells = [row.cells[i] for row in rows[len(rows) // 2 :][:30]]
        cells = [cell for cell in cells if not is_missing(cell)]
        if cells:
            used.add(i)
            if 2 * sum(map(is_number, cells)) >= len(cells):
                numeric.add(i)
    return used, numeric


def _find_header(
    sample: list[Row], width: int, used: set[int], numeric: set[int]
) -> int:
    """Find the fullest row above the numbers or, failing that, their first row."""
    ranks: dict[int, tuple[int, ...]] = {}
    block = 0
    for index, row in enumerate(sample):
        block += row.after_gap
        filled = {i for i, cell in enumerate(row.cells) if not is_missing(cell)}
        # A column of row names often has no name, and is the first.
        fullness = len(filled & used | {min(used, default=0)})
        if 2 * (fullness + _lacks_row_name_cell(sample, index)) <= len(used):
            continue
        numbers = sum(is_number(row.cells[i]) for i in filled & numeric)
        if not numeric or 2 * numbers > len(numeric):
            return max(ranks, key=ranks.__getitem__, default=index)
        fits = max(filled, default=0) < width
        # Among equals take the first: a row of units below it then raises an error.
        ranks[index] = (fits, fullness, not row.cells[0].startswith("#"), block)
    return max(ranks, key=ranks.__getitem__, default=0)


def _lacks_row_name_cell(rows: list[Row], index: int) -> bool:
    """Spot the header of R's write.table: one cell short, above quoted row names."""
    header, *below = rows[index : index + 6]
    return (
        header.starts_quoted
        and all(
            r.starts_quoted and len(r.cells) == len(header.cells) + 1 for r in below
        )
        and any(row.cells[-1] for row in below)
    )


def _is_data(row: Row, below: list[Row], numeric: set[int], *, has_title: bool) -> bool:
    """Tell whether the would-be header is the first row of a file without one."""
    cells = {i: c.strip() for i, c in enumerate(row.cells) if i in numeric}
    numbers = {i: cell for i, cell in cells.items() if is_number(cell)}
    if not numbers:
        return False
    has_names = any(i not in numbers and not is_missing(c) for i, c in cells.items())
    labels = [int(cell) for cell in numbers.values() if cell.isdecimal()]
    is_series = len(labels) == len(numbers) and labels == sorted(set(labels))
    if has_names and len(labels) == len(numbers):
        return False
    under = [c for r in below[:5] for i, c in enumerate(r.cells) if i in numbers]
    if all(map(_is_year, numbers.values())) and not all(map(_is_year, under)):
        return False
    if has_names or has_title or (is_series and len(row.cells) > 1):
        raise ValueError(
            f"Line {row.line} should name the columns, but it has numbers such as "
            f"{quote(next(iter(numbers.values())))}. If it is data, add a row of "
            "names above it; if not, put a letter in each name."
        )
    return True


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|20)\d\d", cell.strip()))


def _find_footnotes(rows: list[Row], width: int, numeric: set[int]) -> int:
    """Find where the lines of prose that end a file begin."""
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        cells = rows[index].cells
        filled = [i for i, cell in enumerate(cells) if cell.strip()]
        if any(is_number(cells[i]) or is_missing(cells[i]) for i in filled):
            break
        if len(filled) > 1 and len(cells) >= width and not rows[index].after_gap:
            break
        is_apart = rows[index].after_gap and (len(filled) == 1 or numeric & {*filled})
        is_misplaced = width > 1 and filled == [0] and 0 in numeric
        if len(cells) < width or is_misplaced or (numeric and is_apart):
            end = index
    return end


def _refit(row: Row, names: list[str], header: Row) -> list[str]:
    """Add or remove empty cells at a row's end, beyond the last name."""
    found, wanted = len(row.cells), len(names)
    if not any(map(str.strip, chain(row.cells[wanted:], names[found:]))):
        return (row.cells + [""] * wanted)[:wanted]
    advice = (
        f"Nothing is left for column {quote(next(filter(None, names[found:])))}. "
        "Keep the separator where a value is missing."
        if found < wanted
        else "Name every column, and put quotation marks round any cell that holds "
        "the separator."
    )
    raise ValueError(
        f"Line {row.line} has {found} cell{'s' * (found > 1)}, but the header on line "
        f"{header.line} has {wanted}. {advice}"
    )
