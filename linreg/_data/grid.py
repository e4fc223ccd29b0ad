"""A file split into cells, and the questions that can be asked about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

# A row is held as one string, with this between its cells, to save time and memory.
JOINT = "\0"
# This ends a cell that a workbook stores as a number. str.strip removes it.
STORED_NUMBER = "\x1f"
_STORED = re.compile(rf"(?<![^\0])(-?\d+\.\d+(e[-+]\d+)?){STORED_NUMBER}")

#: The size of the largest file that :func:`linreg.read_table` reads.
MAX_BYTES = 200_000_000


class AmbiguousTableError(ValueError):
    """A file can be read in more than one way, and an argument must say which.

    Attributes
    ----------
    argument : str
        The argument of :func:`linreg.read_table` that answers the question.
    answers : list
        Its likely values.
    line : int or None
        The line that raised the question, counting from 1.
    column : str or None
        The name of the column, if the question is about one.
    reason : str
        The message, without the advice on what to pass.
    """

    argument: str
    answers: list[Any]
    line: int | None
    column: str | None = None
    reason: str
    #: The file as far as it was read.
    grid: "Grid"


class AmbiguousNumberError(AmbiguousTableError):
    """Nothing in a column tells whether 1,234 or 1.234 is about one or a thousand.

    Call :func:`linreg.read_table` again with ``decimal="."`` or ``decimal=","``.
    """


@dataclass(repr=False)
class Grid:
    """Every row of a file as text, be it a title, data or empty."""

    #: The arguments of `read_table`, as far as they are given or settled.
    choices: dict[str, Any]
    rows: Sequence[str] = ()
    #: The line on which each row starts, counting from 1.
    lines: Sequence[int] = ()
    sheets: Sequence[str] = ()
    starts_quoted: bool = False
    notes: Sequence[str] = ()

    def cells(self, row: int) -> list[str]:
        """Give the cells of a row, counting from 0, without the spaces round them."""
        return [cell.strip() for cell in self.rows[row].split(JOINT)]

    def shown(self, row: int) -> list[str]:
        """Do as `cells`, with only the 15 digits that a workbook shows of a number."""
        text = _STORED.sub(lambda number: f"{float(number[1]):.15g}", self.rows[row])
        return [cell.strip() for cell in text.split(JOINT)]

    def show(self, row: int) -> str:
        """Begin a sentence about a row."""
        return f"Line {self.lines[row]}, {quote(' '.join(self.shown(row)))},"

    def ask(
        self, row: int | None, reason: str, argument: str, answers: Sequence[Any]
    ) -> AmbiguousTableError:
        """Make a question about a row, or about the whole file."""
        calls = " or ".join(f"{argument}={answer!r}" for answer in answers)
        kind = AmbiguousNumberError if argument == "decimal" else AmbiguousTableError
        question = kind(f"{reason} Pass {calls}." if calls else reason)
        question.reason, question.grid = reason, self
        question.argument, question.answers = argument, list(answers)
        question.line = None if row is None else self.lines[row]
        return question


def quote(value: object) -> str:
    """Show a cell or a name in a message."""
    cell = " ".join(str(value).split())
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:60]}…"'


def check_size(size: int, what: str) -> None:
    """Refuse more bytes than the limit."""
    if size > MAX_BYTES:
        excess = f"{size / 1e6:,.1f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB"
        raise ValueError(f"{what} is {excess}. Save only the cells that you need.")
