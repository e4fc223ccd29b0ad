"""Read a table as people save it, and ask where the file does not settle how."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from numpy.typing import NDArray

from linreg._data.columns import Column
from linreg._data.grid import JOINT, AmbiguousTableError, Grid, check_size, quote
from linreg._data.layout import lay_out
from linreg._data.text import read_text
from linreg._data.workbook import SIGNATURES, read_workbook


class Table(dict[str, NDArray[Any]]):
    """A dictionary of columns that remembers how it was read.

    Attributes
    ----------
    lines : sequence of int
        The line of the file on which each row starts, counting from 1.
    notes : tuple of str
        A sentence for each thing that the reader skipped or interpreted, such as
        a title or a percent sign.
    choices : dict
        The arguments of :func:`linreg.read_table` that give this table, whether
        they were passed or worked out. None marks one that was not needed.
    sheets : tuple of str
        The names of a workbook's sheets.
    skipped : list of int
        The lines that are not empty or rules, but hold neither names nor data.
    problems : dict of str to AmbiguousTableError
        For a column that was left as text, what kept it from being numbers or dates.
        :func:`linreg.select` raises this if the column is chosen.
    """

    def __init__(self, grid: Grid) -> None:
        body, skipped, names, columns = lay_out(grid)
        self.grid, self.choices, self.sheets = grid, grid.choices, grid.sheets
        self.lines, self.skipped = ([grid.lines[i] for i in r] for r in (body, skipped))
        self.problems: dict[str, AmbiguousTableError] = {}
        notes = [*grid.notes, *(f"{grid.show(i)} was skipped." for i in skipped[:20])]
        for position, (name, column) in enumerate(zip(names, columns, strict=True)):
            if not name and not "".join(column.shapes).strip():
                continue
            name = name or f"column {position + 1}"
            while name in self:
                name += f" (column {position + 1})"
            if problem := self._find_problem(name, column, body):
                self.problems[name], problem.column = problem, name
                notes.append(f"{problem.reason} The column was left as text.")
            elif column.unit and column.kind == "number":
                notes.append(f"Column {quote(name)} is in {column.unit}, as shown.")
            self[name] = column.values(bool(problem))
        self.notes = tuple(notes)

    def _find_problem(self, name: str, column: Column, body: list[int]) -> Any:
        """Find what keeps a column of mostly numbers or dates from being read so."""
        if (rows := column.strays()).size:
            codes = sorted({cell.strip() for cell in column.text(rows).split(JOINT)})
            why = f"unlike its other {column.kind}s. Correct it, unless it is missing"
            ask = "missing", [self.choices["missing"] + codes] * (len(codes) <= 5)
        elif (rows := column.doubts()).size:
            why = "whose mark could be a decimal mark or separate thousands"
            ask = "decimal", [".", ","]
        else:
            return None
        place = f"Line {self.lines[rows[0]]}, column {quote(name)}"
        reason = f"{place} has {quote(column.text(rows[:1]))}, {why}."
        return self.grid.ask(body[rows[0]], reason, *ask)


def read_table(
    path: str | os.PathLike[str],
    *,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    header: int | Literal[False] | None = None,
    end: int | None = None,
    missing: Sequence[str | float] = (),
    sheet: str | int | None = None,
) -> Table:
    r"""Read a CSV file, any table saved as text, or a workbook, into columns by name.

    What the file settles is worked out from it. What it does not is asked, by an
    error that names one of the arguments.

    Parameters
    ----------
    path : str or path
        A text, .xlsx, .xls or .ods file of at most 200 MB, unpacked.
    separator : str, optional
        The character between cells: " " for any run of spaces and tabs, and "" for
        a single column.
    decimal : {".", ","}, optional
        The decimal mark for columns, such as 1,234 and 5,678, that make sense
        with either.
    encoding : str, optional
        A text encoding, such as "cp1251".
    header : int or False, optional
        The line of the names, counting from 1, or False if there is none.
    end : int, optional
        The last line of data.
    missing : sequence, optional
        More codes for a missing value, such as ``[-999, "refused"]``.
    sheet : str or int, optional
        A workbook's sheet, by name or counting from 0.

    Returns
    -------
    Table
        A dictionary of arrays. Numbers are floats, with NaN for missing cells, and
        ISO dates are datetime64. Any other column is an object array of its text.

    Raises
    ------
    AmbiguousTableError
        If the file could be read in two ways. It is a ValueError.
    ValueError
        If the file is too large, or is not a table.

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
    ('Line 1, "Survey", was skipped.',)
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if not all(re.fullmatch(r"None|False|[1-9]\d*", str(n)) for n in (header, end)):
        raise ValueError("header and end must be lines, counting from 1.")
    if separator and not re.fullmatch('[^"\r\n]', separator):
        raise ValueError(f"separator must be one character, not {separator!r}.")
    check_size(Path(path).stat().st_size, "The file")
    codes = [missing] if isinstance(missing, str | int | float) else list(missing)
    grid = Grid({"separator": separator, "decimal": decimal, "encoding": encoding})
    grid.choices |= {"header": header, "end": end, "missing": codes, "sheet": sheet}
    data = Path(path).read_bytes()
    (read_workbook if data.startswith(SIGNATURES) else read_text)(data, grid)
    table = Table(grid)
    # A doubt waits until its column is chosen, unless no fit could do without it.
    doubts = [p for p in table.problems.values() if p.argument == "decimal"]
    if doubts and sum(column.dtype != object for column in table.values()) < 2:
        raise doubts[0]
    return table
