"""Read a table as people save it."""

import csv
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from numpy.typing import NDArray

from linreg._data.cells import AmbiguousNumberError, quote
from linreg._data.header import lay_out
from linreg._data.rows import read_rows
from linreg._data.totals import check_last_row, check_totals

__all__ = ["MAX_BYTES", "AmbiguousNumberError", "Table", "read_table"]

#: The size of the largest file that :func:`linreg.read_table` reads.
MAX_BYTES = 200_000_000


class Table(dict[str, NDArray[Any]]):
    """A dictionary of columns that remembers how it was read.

    Attributes
    ----------
    lines : sequence of int
        The line of the file on which each row starts, counting from 1.
    notes : tuple of str
        A sentence for each thing that the reader skipped or interpreted, such as
        a title or a percent sign.
    """

    def __init__(
        self,
        columns: Mapping[str, NDArray[Any]],
        lines: Sequence[int],
        notes: Sequence[str],
    ) -> None:
        super().__init__(columns)
        self.lines = lines
        self.notes = tuple(notes)


def read_table(
    path: str | os.PathLike[str], *, decimal: Literal[".", ","] | None = None
) -> Table:
    r"""Read a CSV file, or any table saved as text, into columns by name.

    The encoding, the separator, the header row and the way that numbers are
    written are all worked out from the file.

    Parameters
    ----------
    path : str or path
        A file of at most 200 MB.
    decimal : {".", ","}, optional
        The decimal mark for columns, such as 1,234 and 5,678, that make sense
        with either. By default the rest of the file decides.

    Returns
    -------
    Table
        A dictionary of arrays. A numeric column is floats, with NaN for missing
        cells; any other is an object array of its text.

    Raises
    ------
    ValueError
        If the file is too large, is not a table, or could be read in two ways. The
        message gives the line and the column.

    Examples
    --------
    >>> import pathlib, tempfile, linreg
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "trees.csv")
    ...     _ = path.write_text("Survey\n\ntree;height\nOak;21,5\nAsh;NA\n")
    ...     table = linreg.read_table(path)
    >>> table["height"]
    array([21.5,  nan])
    >>> table.notes
    ('Line 1, "Survey", was skipped as a title.',)
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if (size := Path(path).stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"The file is {size / 1e6:,.1f} MB, over the limit of "
            f"{MAX_BYTES / 1e6:,.0f} MB. Save only the rows and columns that you need."
        )

    notes: list[str] = []
    cell_limit = csv.field_size_limit(MAX_BYTES)
    try:
        rows, separator = read_rows(Path(path).read_bytes())
        columns, totals = lay_out(rows, notes)
    finally:
        csv.field_size_limit(cell_limit)

    marks = {column.mark for column in columns if column.mark}
    file_mark = decimal or (min(marks) if len(marks) == 1 else None)
    values, numbers = {}, {}
    for column in columns:
        # Between commas, a bare 1.234 is what every program means by it.
        is_plain = separator in ", " and "," not in column.text
        values[column.name] = column.values(file_mark or ("." if is_plain else None))
        if column.is_numeric:
            numbers[column.position] = values[column.name]
        if column.unit:
            notes.append(
                f"Column {quote(column.name)} is in {column.unit}: its numbers are "
                "read as shown."
            )
    lines = columns[0].lines
    if totals:
        check_totals(totals[0], numbers)
    else:
        check_last_row(lines[-1], numbers)
    return Table(values, lines, notes)
