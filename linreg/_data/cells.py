"""What a column of cells means: numbers, however they are written, or text.

A column is judged by its shapes: its cells with every digit turned to 9. A million
numbers have only a few dozen shapes, so no pattern is ever run on each cell.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# A column is held as one string, with this between its cells, to save memory.
JOINT = "\0"

# "None", "-" and "Na" can be real labels, so they are missing only among numbers.
MISSING_LABELS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"})
_MISSING_NUMBERS = {label.lower() for label in MISSING_LABELS} | {
    *("none", "missing", "n.a.", "<na>", "#na", "#nv", r"\n"),
    *(".", "..", "...", "…", "-", "--", "–", "—", "−", "?"),
}

_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_MINUS = "−–‒‐‑－"
_GROUPING = " \xa0\u202f\u2009'’"
_OTHER_MARK = {".": ",", ",": "."}
_SIGN = f"[-+{_MINUS}]"
_CURRENCY = r"(?:US|[ACR])?\$|[€£¥￥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr\.?|zł|Kč"
# One letter needs a space before it, since 1990s and 5g are labels.
_MEASURE = r"(?:[kmµ]g|[kcm]m|m[lLs]|lbs?|min|°[CF]?|(?<=\s)[gmshlL])$"
_UNIT = f"%|{_CURRENCY}|{_MEASURE}"
# A spreadsheet's accounting format shows zero as a dash beside the currency.
_NO_MONEY = re.compile(rf"\s*(?:(?:{_CURRENCY})\s*[-–]|[-–]\s*(?:{_CURRENCY}))\s*")
_LONGEST_NUMBER = 100


class AmbiguousNumberError(ValueError):
    """Nothing in a file tells whether 1,234 or 1.234 is about one or a thousand.

    Call :func:`linreg.read_table` again with ``decimal="."`` or ``decimal=","``.
    """


class _Number(NamedTuple):
    marks: str  # the decimal marks with which it makes sense
    unit: str


def quote(value: object) -> str:
    """Show a cell or a name in a message."""
    cell = " ".join(str(value).split())
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:60]}…"'


def is_missing(cell: str) -> bool:
    """Tell whether a cell would stand for a missing value among numbers."""
    return cell.strip().lower() in _MISSING_NUMBERS


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number under either decimal mark."""
    return _as_number(cell.translate(_TO_SHAPE)) is not None


def readings(cell: str) -> list[float]:
    """List the values that a cell could have: none for text, two for 1,234."""
    number = _as_number(cell.translate(_TO_SHAPE))
    if number is None:
        return []
    return [float(_plain(cell, mark, number.unit)) for mark in number.marks]


@lru_cache(maxsize=1024)
def _as_number(shape: str) -> _Number | None:
    shape = shape.strip()
    if len(shape) > _LONGEST_NUMBER:
        return None
    if re.fullmatch(f"{_SIGN}?inf(inity)?", shape.lower()):
        return _Number(".,", "")
    unit = ""
    if found := re.search(_UNIT, shape):
        unit, before, after = found[0], shape[: found.start()], shape[found.end() :]
        if "9" in before and after not in ("", ")"):
            return None
        shape = before.rstrip(_GROUPING) + after.lstrip(_GROUPING)
    # Accountants put a negative number in brackets.
    shape = re.sub(r"^\((.*)\)$", r"-\1", shape)
    marks = ""
    for mark, other in _OTHER_MARK.items():
        whole = f"9+|9{{1,3}}(?:[{other}{_GROUPING}]999)+"
        if mark == ".":
            whole += "|99?(?:,99)+,999"  # India's 12,34,567
        digits = f"(?:{whole})(?:[{mark}]9*)?|[{mark}]9+"
        if re.fullmatch(f"{_SIGN}?(?:{digits})(?:[eE]{_SIGN}?9+)?", shape):
            marks += mark
    if marks == ".," and "e" in shape.lower():
        marks = "," if "," in shape else "." if "." in shape else marks
    return _Number(marks, unit) if marks else None


def _plain(text: str, mark: str, unit: str) -> str:
    """Rewrite numbers as Python writes them."""
    for noise in (unit, _OTHER_MARK[mark], ")", "\n", "\t", *_GROUPING):
        text = text.replace(noise, "")
    for minus in (*_MINUS, "("):
        text = text.replace(minus, "-")
    return text.replace(mark, ".")


@dataclass
class Column:
    """A column's cells, and what their shapes say about it.

    Making one raises ValueError if its numbers are spoilt by a cell or two.
    """

    name: str
    text: str
    lines: Sequence[int]
    position: int

    def __post_init__(self) -> None:
        cells = self.text.translate(_TO_SHAPE).split(JOINT)
        ids: dict[str, int] = defaultdict(count().__next__)
        self.shape_ids = np.fromiter(map(ids.__getitem__, cells), np.int32, len(cells))
        self.shapes = list(ids)
        counts = dict(zip(ids, np.bincount(self.shape_ids).tolist(), strict=True))
        self.missing = {shape for shape in counts if is_missing(shape)}
        self.numbers = {
            shape: number
            for shape in counts
            if ("9" in shape or "inf" in shape.lower())
            and (number := _as_number(shape))
        }
        self.zeros = set(filter(_NO_MONEY.fullmatch, counts))
        words = counts.keys() - self.missing - self.zeros - self.numbers.keys()
        n_words = sum(counts[shape] for shape in words)
        n_numbers = sum(counts[shape] for shape in self.numbers)
        is_code = self._is_code()
        if not is_code and 0 < n_words < n_numbers and n_words <= max(2, n_numbers / 9):
            raise ValueError(
                f"{self._point_at(words)}, but the column otherwise holds numbers. "
                "Correct the cell, leave it empty if the value is missing, or delete "
                "the line if it is not data."
            )
        self.is_numeric = not words and not is_code
        self.unit = self._find_unit() if self.is_numeric else ""
        self.mark = self._find_mark() if self.is_numeric else None

    def values(self, file_mark: str | None) -> NDArray[Any]:
        """Convert the cells, with the file's decimal mark if they show none."""
        if not self.is_numeric:
            return np.array([c.strip() for c in self.text.split(JOINT)], dtype=object)
        mark = self.mark or file_mark
        if not mark and (unsure := {s for s in self.numbers if "." in s or "," in s}):
            raise AmbiguousNumberError(
                f"{self._point_at(unsure)}, and nothing in the file tells whether "
                "that mark is a decimal mark or separates thousands. Save the numbers "
                "without thousands separators or with one more decimal place, or say "
                "which decimal mark the file uses."
            )
        text = JOINT + self.text + JOINT
        # Twice, because neighbouring cells share a joint.
        for cell in 2 * [*self.missing, *self.zeros]:
            text = text.replace(JOINT + cell + JOINT, f"{JOINT}0{JOINT}")
        values = self._parse(text[1:-1], mark or ".")
        values[self._rows_with(self.missing)] = np.nan
        return values

    def _parse(self, text: str, mark: str) -> NDArray[np.float64]:
        def load(plain: str, dtype: type) -> NDArray[Any]:
            return np.loadtxt([plain], dtype, delimiter=JOINT, ndmin=1)

        plain = _plain(text, mark, self.unit)
        shapes = {s: _plain(s, mark, self.unit).strip() for s in self.numbers}
        if not all(re.fullmatch(r"[-+]?[9.]{1,15}", s) for s in shapes.values()):
            return load(plain, np.float64)
        # Integers parse much faster, and dividing two exact floats rounds correctly.
        scales = [10 ** len(shapes.get(s, "").partition(".")[2]) for s in self.shapes]
        digits = load(plain.replace(".", ""), np.int64).astype(np.float64)
        return np.divide(digits, np.array(scales, np.float64)[self.shape_ids], digits)

    def _rows_with(self, shapes: set[str]) -> NDArray[np.intp]:
        wanted = np.array([shape in shapes for shape in self.shapes])
        return np.flatnonzero(wanted[self.shape_ids])

    def _point_at(self, shapes: set[str]) -> str:
        """Begin a message about the first cell that has one of these shapes."""
        row = int(self._rows_with(shapes)[0])
        cell = self.text.split(JOINT)[row]
        return f"Line {self.lines[row]}, column {quote(self.name)} has {quote(cell)}"

    def _is_code(self) -> bool:
        """Spot identifiers: all of one length, zero-padded or too long for a float."""
        shapes = {shape.strip() for shape in self.numbers}
        if len(shapes) != 1 or not (shape := shapes.pop()).isdigit():
            return False
        return len(shape) > 15 or bool(re.search(r"\x000\d", JOINT + self.text))

    def _find_unit(self) -> str:
        units = {number.unit for number in self.numbers.values()}
        # A bare 5 beside $7 is dollars, but a bare 0.5 beside 7% could be 50%.
        if "%" not in units:
            units.discard("")
        if len(units) > 1:
            found = [number.unit for number in self.numbers.values()]
            usual = next(unit for unit in found if unit in units)
            odd = {s for s, n in self.numbers.items() if n.unit in units - {usual}}
            raise ValueError(
                f"{self._point_at(odd)}, but the numbers above it are "
                f"{f'in {usual}' if usual else 'plain'}. Use one unit in a column."
            )
        return "".join(units)

    def _find_mark(self) -> str | None:
        """Find the decimal mark, if the column's own cells settle it."""
        marks = [n.marks for n in self.numbers.values() if len(n.marks) == 1]
        if len(set(marks)) > 1:
            odd = {s for s, n in self.numbers.items() if marks[0] not in n.marks}
            raise ValueError(
                f"{self._point_at(odd)}, but the numbers above it have a decimal "
                f"{'point' if marks[0] == '.' else 'comma'}. Use one decimal mark."
            )
        if marks:
            return marks[0]
        if not any("." in shape or "," in shape for shape in self.numbers):
            return None
        # Nobody writes 0,123 for a hundred and twenty-three.
        fraction = re.search(r"0(?<!\d0)([.,])", self.text)
        return fraction[1] if fraction else None
