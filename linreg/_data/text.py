"""From a text file's bytes to a grid: the encoding, the separator and quoting."""

import re
import warnings
from itertools import accumulate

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
    separators = _likely_separators(text) if given is None else [given]
    grid.choices["separator"], grid.starts_quoted = separators[0], text[:1] == '"'
    grid.rows = _split(text, separators[0])
    heights = [row.count("\n") + 1 if "\n" in row else 1 for row in grid.rows[:-1]]
    grid.lines = list(accumulate(heights, initial=1))
    if len(separators) > 1:
        row = next(i for i, cells in enumerate(grid.rows) if re.search(r"\d\0", cells))
        reason = f"{grid.show(row)} could be one number or several."
        raise grid.ask(row, reason, "separator", separators)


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


def _likely_separators(text: str) -> list[str]:
    """Find the separator that best splits the top of the file, or two that tie.

    csv.Sniffer goes by regularity alone, so decimal commas and titles mislead it.
    """
    top = "\n".join(text[:1_000_000].split("\n", 120)[:120])
    merits = {s: _merit(top, s) for s in _SEPARATORS if s in top + " "}
    best = max(merits, key=merits.__getitem__)
    # 171,5 is two numbers if it has two names, but "body mass" may be one name.
    is_open = best in (",", " ") and merits[best][2] == (best == " ")
    return [best, ""] if is_open and 0 < merits[best][1] == merits[""][1] else [best]


def _merit(text: str, separator: str) -> tuple[bool, int, bool, int]:
    """Rank a separator: by names above numbers, by digits in numbers, then by rows."""
    rows = [r.split(JOINT) for r in _split(text, separator) if re.search(r"\w", r)]
    values = ["".join(c for c in row if kind_of(c) != "text") for row in rows]
    digits, width = [len(re.findall(r"\d", v)) for v in values], usual_width(rows)
    usual = [i for i, row in enumerate(rows) if len(row) == width]
    if (separator and width < 2) or (separator == " " and not any(digits)):
        return False, -1, False, 0
    first = min(data := [i for i in usual if digits[i]], default=0)
    names = rows[first - 1] if first and 3 * len(data) >= len(rows) else []
    is_named = width <= len(names) and not any(names[width:])
    # Prose has spaces and commas too, so names split at those cannot outvote numbers.
    is_firm = is_named and separator not in " " and separator + names[1][:1] != ", "
    return is_firm, sum(digits[i] for i in usual), is_named, len(usual) * (width > 1)
