"""From rows of text to columns of numbers, dates or text.

A million numbers have only a few dozen shapes. So numpy finds each cell's shape and
digits, and Python looks only at one cell of each shape.
"""

import re
import warnings
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg._data.cells import MISSING_LABELS, TO_SHAPE, meaning, plain
from linreg._data.grid import JOINT

_LONGEST = 40  # bytes of a cell that numpy looks at
_MARK = re.compile("9([.,])9")


class Column:
    """A column's cells, and the kind, unit and decimal marks that suit most of them."""

    def __init__(self, data: bytes, starts: NDArray[Any], ends: NDArray[Any]) -> None:
        self.data, self.starts, self.ends = data, starts, ends
        self.numbers = cache(self._parse)
        hashes, self.digits = _scan(data, starts, ends - starts)
        different, counts = np.unique_counts(hashes)
        self.ids = np.searchsorted(different, hashes)
        examples = np.empty(len(counts), int)
        examples[self.ids] = np.arange(len(starts))
        self.shapes = self.text(examples).translate(TO_SHAPE).split(JOINT)
        self.meanings = [meaning(shape) for shape in self.shapes]
        votes = Counter[str]()
        for m, count in zip(self.meanings, counts.tolist(), strict=True):
            votes.update(dict.fromkeys([m.kind, *m.marks, m.unit or "bare"], count))
        # A column of + and - is text, and one with nothing in it is missing numbers.
        votes["number"] += {*map(str.strip, self.shapes)} <= MISSING_LABELS
        self.kind = max("text", "number", "date", key=votes.__getitem__)
        self.unit = max((m.unit for m in self.meanings), key=votes.__getitem__)
        self.marks = "".join(c for c in ".," if votes[c] == max(votes["."], votes[","]))
        #: The marks that stand between digits.
        self.written = {*_MARK.findall(" ".join(self.shapes))}
        # Nobody writes 0,123 for a hundred and twenty-three.
        if self.kind == "number" and self.marks == ".," and self.written:
            self.marks = min(re.findall(r"0(?<!\d0)([.,])\d", self.text()) or [".,"])
        # Codes, such as 00123 and 01.2024, are of one length, and padded or too long.
        shape = " ".join({s.strip() for s in self.shapes if "9" in s})
        is_even = re.fullmatch(r"9{3,}|99\.9999", shape)
        if is_even and (len(shape) > 15 or JOINT + "0" in JOINT + self.text()):
            self.kind = "text"
        # 2009-10 and 2010-11 are seasons.
        if self.kind == "date" and shape == "9999-99":
            pairs = re.findall(r"(\d\d)-(\d\d)", self.text())
            if all(int(a) + 1 == int(b) for a, b in pairs):
                self.kind = "text"

    def text(self, rows: Any = slice(None)) -> str:
        """Join the cells of some rows."""
        spans = zip(self.starts[rows].tolist(), self.ends[rows].tolist(), strict=True)
        return JOINT.encode().join([self.data[a:b] for a, b in spans]).decode()

    def strays(self) -> NDArray[np.intp]:
        """Find the cells that are neither missing nor written like the others."""
        # A bare 5 beside $7 is dollars, but a bare 0.5 beside 7% could be 50%.
        units = (self.unit, "%" if self.unit == "%" else "")
        usual = [(self.kind, m, unit) for m in (self.marks, ".,") for unit in units]
        odd = [m not in usual and m.kind != "missing" for m in self.meanings]
        return np.flatnonzero(np.take(odd, self.ids) if self.kind != "text" else [])

    def doubts(self) -> NDArray[np.intp]:
        """Find the numbers that have a mark, if it is not settled what that means."""
        marked = [self.marks == ".," and bool(_MARK.search(s)) for s in self.shapes]
        return np.flatnonzero(np.take(marked, self.ids) & (self.kind == "number"))

    def _parse(self, mark: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Give the numbers, NaN elsewhere, and by shape what 1 is in the last digit."""
        scales, lengths = np.full(len(self.shapes), np.nan), np.zeros(len(self.shapes))
        for i, (shape, m) in enumerate(zip(self.shapes, self.meanings, strict=True)):
            if m.kind == "number" and mark in m.marks and m.unit in ("", self.unit):
                number = plain(shape, mark, self.unit).strip()
                sign = -1 if re.match("-[9.]", number) else 1
                scales[i] = sign * 10 ** number.partition(".")[2][:99].count("9")
                is_plain = not number.strip("-+9.") and len(shape.encode()) <= _LONGEST
                lengths[i] = number.count("9") if is_plain else np.inf
        # Up to 15 digits, both terms are exact, so the quotient rounds correctly.
        values = self.digits / scales.take(self.ids)
        if lengths.max() > 15:
            # Up to 19, extended precision does if both ends of its error round alike.
            wide = self.digits.astype(np.longdouble) / scales.take(self.ids)
            error = wide * 2 * np.finfo(np.longdouble).eps
            values, other = (wide - error).astype(float), (wide + error).astype(float)
            rows = (lengths.take(self.ids) > 19) | (np.abs(values - other) > 0)
            text = plain(self.text(rows), mark, self.unit)
            values[rows] = np.array(text.split(JOINT) if text else [], float)
        return values, 1 / np.abs(scales)

    def values(self, as_text: bool) -> NDArray[Any]:
        """Convert the cells. Dates that are not in the calendar stay text."""
        if self.kind == "number" and not as_text:
            return self.numbers(self.marks[0])[0]
        if "9" not in "".join(self.shapes):  # Then each cell is its shape.
            labels = np.array([*map(str.strip, self.shapes)], object)
            return np.asarray(labels[self.ids])
        cells = np.array([*map(str.strip, self.text().split(JOINT))], object)
        if self.kind == "date" and not as_text:
            is_date = np.take([m.kind == "date" for m in self.meanings], self.ids)
            # numpy warns that it turns times with a zone into UTC.
            with suppress(ValueError), warnings.catch_warnings(action="ignore"):
                return np.where(is_date, cells, "NaT").astype("datetime64")
        return cells


def _settle_marks(columns: list[Column], separator: str, decimal: str | None) -> None:
    """Give a decimal mark to columns whose own cells do not show one.

    Other columns can show that a mark is decimal, but never that it parts thousands.
    """
    shown = {c.marks for c in columns if c.kind == "number" and c.marks in c.written}
    if separator == "," or (separator == " " and not shown):
        shown = {"."}  # which is what every program means by a bare 1.234
    lent = min(shown) if len(shown) == 1 else ".,"
    for column in (c for c in columns if c.marks == ".,"):
        column.marks = decimal or (lent if lent in column.written else ".,")


def split_columns(rows: list[str], width: int, choices: dict[str, Any]) -> list[Column]:
    """Split rows into columns, or into none unless each row has `width` cells."""
    # A byte that no UTF-8 holds ends each row.
    data = b"\xff".join([b"", *map(str.encode, rows), b" " * _LONGEST])
    joints = np.flatnonzero((chars := np.frombuffer(data, np.uint8)) + 1 < 2)
    if len(joints) != len(rows) * width + 1 or not chars[joints[::width]].all():
        return []
    edges = [joints[:-1:width], *joints[1:].reshape(-1, width).T.astype("i4", "C")]
    columns = [Column(data, edges[i] + 1, edges[i + 1]) for i in range(width)]
    _settle_marks(columns, choices["separator"], choices["decimal"])
    return columns


def _scan(data: bytes, starts: NDArray[Any], lengths: NDArray[Any]) -> tuple[Any, Any]:
    """Give each cell a hash of its shape, and its digits as one whole number."""
    width = int(max(1, (seen := lengths.clip(0, _LONGEST).astype(np.uint8)).max()))
    cells = np.ndarray(len(data) - width, f"V{width}", data, strides=(1,))[starts]
    hashes, digits = np.zeros((2, len(starts)), np.uint64)
    for place, byte in enumerate(cells.view(np.uint8).reshape(-1, width).T.copy()):
        byte *= place < seen
        digit = (byte - ord("0")) * (is_digit := byte - ord("0") < 10)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes += byte - digit
        digits *= is_digit * np.uint8(9) + np.uint8(1)
        digits += digit
    # A cell that was not seen whole has a shape of its own.
    hashes[lengths > width] += starts[lengths > width].astype(np.uint64)
    return hashes, digits
