"""What one cell means: a number, however it is written, a date, nothing, or text.

A cell is judged by its shape: its text with every digit turned to 9.
"""

import re
from functools import lru_cache
from statistics import mode
from typing import NamedTuple

from linreg._data.grid import STORED_NUMBER

# "None", "-" and "Na" can be real labels, so they are missing only among numbers.
MISSING_LABELS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"})
_MISSING = r"[-—.…:*?]*|#?n[./]?a\.?|na[nt]|null|none|missing|<na>|\\n|#nv|#.+[!?]"
_DATE = r"9999-99(-99([T ]99:99(:99(\.9+)?)?(Z|[-+]99:?99)?)?)?"

TO_SHAPE = str.maketrans("012345678", "9" * 9)
_MINUS = "−–‒‐‑－"
_GROUPING = " \xa0\u202f\u2009'’"
_UNIT = r"%|(?:US|[ACR])?\$|[€£¥￥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr\.?|zł|Kč"
# One letter needs a space before it, since 1990s and 5g are labels.
_UNIT += r"|(?:[kmµ]g|[kcm]m|m[lLs]|lbs?|min|°[CF]?|(?<=\s)[gmshlL])$"


class Meaning(NamedTuple):
    """What the cells of one shape are."""

    kind: str  # "number", "date", "missing" or "text"
    marks: str = ".,"  # the decimal marks with which a number makes sense
    unit: str = ""


def kind_of(cell: str) -> str:
    """Tell whether a cell is a "number", a "date", "missing" or "text"."""
    return meaning(cell.translate(TO_SHAPE)).kind


def unit_of(cell: str) -> str:
    """Give the unit of a number, or ""."""
    return meaning(cell.translate(TO_SHAPE)).unit


def usual_width(rows: list[list[str]]) -> int:
    """Find the commonest length of the rows that hold a number, or else of all rows."""
    rows = [row for row in rows if "number" in map(kind_of, row)] or rows or [[]]
    # A tie goes to the last rows, which are clear of titles.
    return mode(map(len, reversed(rows)))


@lru_cache(maxsize=4096)
def meaning(shape: str) -> Meaning:
    """Interpret a shape."""
    if shape.endswith(STORED_NUMBER):
        return Meaning("number", "." if "." in shape else ".,")
    shape, unit, marks = re.sub(f"[{_MINUS}]", "-", shape.strip()), "", ""
    if re.fullmatch(_MISSING, shape.lower()):
        return Meaning("missing")
    if re.fullmatch(_DATE, shape):
        return Meaning("date")
    if found := re.search(_UNIT, shape):
        unit, before, after = found[0], shape[: found.start()], shape[found.end() :]
        if "9" not in before or after in ("", ")"):
            shape = before.rstrip(_GROUPING) + after.lstrip(_GROUPING)
    # Accountants put a negative number in brackets, and write $ - for zero.
    shape = re.sub("^-$", "9", re.sub(r"^\((.+)\)$", r"-\1", shape))
    for mark, other in (".", ","), (",", "."):
        whole = f"9+|9{{1,3}}(?:[{other}{_GROUPING}]999)+(?!e)"
        if mark == ".":
            whole += r"|99?(?:,99)+,999|9+\.(?!9)"  # India's 12,34,567, and 5.
        digits = f"(?:(?:{whole})(?:[{mark}]9+)?|[{mark}]9+)(?:e[-+]?9+)?"
        marks += mark if re.fullmatch(f"(?i)[-+]?({digits}|inf(inity)?)", shape) else ""
    return Meaning("number", marks, unit) if marks else Meaning("text")


def plain(text: str, mark: str, unit: str) -> str:
    """Rewrite numbers as Python writes them."""
    noise = ".,".replace(mark, "") + _GROUPING + STORED_NUMBER + ")\n\t"
    respelling = str.maketrans(f"{mark}({_MINUS}", "." + "-" * (1 + len(_MINUS)), noise)
    return text.replace(unit, "").translate(respelling)
