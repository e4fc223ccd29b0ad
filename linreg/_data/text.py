"""From a text file's bytes to a grid: the encoding, the separator and quoting."""

import re
import warnings
from itertools import accumulate
from typing import NamedTuple

from linreg._data.cells import kind_of, usual_width
from linreg._data.grid import JOINT, MAX_BYTES, Grid, quote

_OFFERED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii"]
_OFFERED += ["gb18030", *(f"cp{n}" for n in (*range(1250, 1259), 874, 932, 949, 950))]
# chardet knows prose. Shown digits and separators, it takes "année" for Japanese.
_ONLY_WORDS = bytes.maketrans(b"\t\n\r" + bytes(range(33, 64)), b" " * 34)
_MARKUP = r'(?i)\s*(<(\?xml|!doctype|html|table)|\{\\rtf|\{\s*"|\[\s*\{|%PDF)'
# In order of preference. "" is one column, and " " is any run of spaces and tabs.
_SEPARATORS = ("\t", ";", "|", ",", " ", "")


def read_text(data: bytes, grid: Grid) -> None:
    """Fill a grid from text, and settle its encoding and separator."""
    text, given = _decode(data, grid).removeprefix("\ufeff"), grid.choices["separator"]
    if JOINT in text or "\1" in text or re.match(_MARKUP, text):
        raise ValueError("This is not a table in plain text. Save the sheet as CSV.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if declared := re.match(r'(?i)"?sep=(.)"?[,;\t ]*(?=\n)', text):
        text, given = text[declared.end() :], declared[1] if given is None else given
    # Of the comments that open a file, only the last may be names.
    top = re.sub(r"\A( *#+( .*)?\n+)+", r"\1", text[:1_000_000])
    top = "\n".join(top.split("\n", 120)[:120])
    separators = _likely_separators(top) if given is None else [given]
    grid.choices["separator"], grid.starts_quoted = separators[0], text[:1] == '"'
    grid.rows = _split(text, separators[0])
    grid.lines = range(1, len(grid.rows) + 1)
    if '"' in text:  # a quoted cell may span lines
        heights = [row.count("\n") + 1 for row in grid.rows[:-1]]
        grid.lines = list(accumulate(heights, initial=1))
    if len(separators) > 1:
        found = (i for i, cells in enumerate(grid.rows) if re.search(r"\d\0", cells))
        reason = f"{grid.show(row := next(found, 0))} could be split in two ways."
        raise grid.ask(row, reason, "separator", separators)
    if given is None and separators == [" "] and _has_phrases(top):
        reason = "Some cells may have spaces in them. If so, put them in quotation"
        reason += " marks or save the table as CSV. If not, confirm the separator."
        raise grid.ask(None, reason, "separator", separators)


def _decode(data: bytes, grid: Grid) -> str:
    """Decode a file, and warn if another encoding is over half as likely."""
    from chardet import detect_all

    if not any(encodings := [grid.choices["encoding"]]):
        words = (data[:1000] if data.isascii() else data).translate(_ONLY_WORDS)
        found = detect_all(words, True, max_bytes=MAX_BYTES, include_encodings=_OFFERED)
        close = [f for f in found if f["confidence"] >= found[0]["confidence"] / 2]
        # What is not text has no encoding, and is refused once it is decoded.
        encodings = [(f["encoding"] or "latin-1").lower() for f in close]
        if not encodings[0].startswith(("utf", "ascii")):
            grid.notes = [f"The encoding was guessed to be {encodings[0]}."]
    try:
        text, grid.choices["encoding"] = data.decode(encodings[0]), encodings[0]
    except (LookupError, UnicodeError) as error:
        raise grid.ask(None, f"Name the encoding: {error}.", "encoding", []) from None
    for rival in encodings[1:]:
        others = data.decode(rival, "replace").split("\n")
        for ours, other in zip(text.split("\n"), others, strict=False):
            if ours != other:
                reason = f"{quote(ours)} could be {quote(other)}."
                doubt = grid.ask(None, reason, "encoding", [encodings[0], rival])
                warnings.warn(UnicodeWarning(doubt), stacklevel=4)
                return text
    return text


def _split(text: str, separator: str) -> list[str]:
    """Split text into rows. Quotation marks count only round a whole cell."""
    edge = "[\n \t]" if separator == " " else f"[\n{re.escape(separator)}]"
    opening = f'"(?:(?<=^")|(?<=^ ")|(?<={edge}")|(?<={edge} ")|(?<=  "))'
    quoted = f'{opening}((?:[^"]++|"")*+)"(?= *(?:{edge}|$))'
    parts = re.split(quoted, text) if '"' in text else [text]
    # \1 holds the place of a quoted cell, and \r stands for a line break within one.
    bare = "\1".join(parts[::2])
    if separator == " ":
        bare = re.sub("  +", " ", bare.replace("\t", " ")).strip(" ")
        bare = bare.replace("\n ", "\n").replace(" \n", "\n")
    parts[::2] = bare.replace(separator or JOINT, JOINT).split("\1", len(parts) // 2)
    parts[1::2] = [p.replace('""', '"').replace("\n", "\r") for p in parts[1::2]]
    rows = "".join(parts).split("\n")
    return [row.replace("\r", "\n") for row in rows] if parts[1:] else rows


class _Merit(NamedTuple):
    """How well a separator splits some text, with what counts most first."""

    #: Names stand above the numbers, and are not prose split at commas or spaces.
    has_firm_names: bool = False
    #: How many digits are in numbers and dates, in rows of the usual length.
    digits: int = -1
    has_names: bool = False
    rows: int = 0


def _likely_separators(top: str) -> list[str]:
    """Find the separator that best splits the top of a file, or two that tie.

    csv.Sniffer goes by regularity alone, so decimal commas and titles mislead it.
    """
    merits = {s: _merit(top, s) for s in _SEPARATORS if s in top + " "}
    best = max(merits, key=merits.__getitem__)
    # "Room 12" is one cell between tabs, and two among spaces.
    if best == " " and merits.get("\t", _Merit()).rows >= merits[best].rows:
        return ["\t", " "]
    if not 0 < merits[best].digits == merits[""].digits:
        return [best]
    # Each row could be one number. Two names make 171,5 two, unless they could be
    # "Height, cm" above 171,05. And "body mass" may always be one name above 1 200.
    is_padded = not merits[best].has_firm_names and re.search(r"\d,0\d", top)
    if best == "," and (is_padded or not merits[best].has_names):
        return [",", ""]
    return [" ", ""] if best == " " and merits[best].has_names else [best]


def _merit(text: str, separator: str) -> _Merit:
    rows = [r.split(JOINT) for r in _split(text, separator) if re.search(r"\w", r)]
    values = [[cell for cell in row if kind_of(cell) != "text"] for row in rows]
    digits = [len(re.findall(r"\d", "".join(row))) for row in values]
    width, usual_values = usual_width(rows), usual_width(values)
    if (separator and width < 2) or (separator == " " and not any(digits)):
        return _Merit()
    usual = [i for i, row in enumerate(rows) if len(row) == width]
    # A title may have the usual length by chance, but it has fewer values.
    data = [i for i in usual if digits[i] and 2 * len(values[i]) >= usual_values]
    # Some of the names may be numbers, but fewer than in the rows below.
    first = next((i for i in data if len(values[i]) >= usual_values), 0)
    names = rows[first - 1] if first and 3 * len(data) >= len(rows) else []
    has_names = width <= len(names) and not any(names[width:])
    # Numbers with a space between them are a row of data that was split wrongly.
    has_names &= not any(re.search(r'\d"? "?[-−]?\d', name) for name in names)
    is_firm = has_names and separator not in " " and separator + names[1][:1] != ", "
    split_rows = len(usual) if width > 1 else 0
    return _Merit(is_firm, sum(digits[i] for i in data), has_names, split_rows)


def _has_phrases(top: str) -> bool:
    """Tell whether the rows also line up if one space does not part two words."""
    joined = re.sub(r"(?<=[^\W\d]) (?=[^\W\d])", "_", top)
    widths = {len(line.split()) for line in joined.splitlines()} - {0}
    is_lined_up = len(widths) == 1 and widths != {1}
    return is_lined_up and joined != top and not re.search('["#]', top)
