"""From a file's bytes to rows of cells: the encoding, the separator and quoting."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from linreg._data.cells import JOINT, is_number, quote

# The layout is judged from this many rows at the top of the file.
SAMPLE_ROWS = 200

# A table has too few words to tell one-byte encodings apart: offered a choice, chardet
# takes a column of £ for Cyrillic. So Windows Western is the only one.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "cp949", "gb18030"),
)
# chardet knows prose. Shown digits and separators, it takes "année" for Japanese.
_NOT_WORDS = b"\t\n\r" + bytes(range(ord("!"), ord("@")))
_ONLY_WORDS = bytes.maketrans(_NOT_WORDS, b" " * len(_NOT_WORDS))
_ONE_COLUMN = JOINT  # a separator that no line holds
_NOT_A_TABLE = (
    "This file is not a table in plain text: it is a workbook or another kind of "
    "file, or it holds control characters. Save the sheet as CSV, or copy its cells "
    "and paste them."
)
_MARKUP = r'(?i)\s*(<(\?xml|!doctype|html|table)|\{\\rtf|\{\s*"|\[\s*\{)'


@dataclass(slots=True)
class Row:
    """A row that is not empty, and where it stands in the file."""

    line: int
    cells: list[str]
    after_gap: bool
    starts_quoted: bool


def read_rows(data: bytes) -> tuple[Iterator[Row], str]:
    """Return a file's rows, lazily, and its separator."""
    import chardet

    found = chardet.detect(
        data.translate(_ONLY_WORDS),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
    )
    if found["encoding"] is None:
        raise ValueError(_NOT_A_TABLE)
    file = io.TextIOWrapper(io.BytesIO(data), found["encoding"], errors="replace")
    head = list(islice(file, SAMPLE_ROWS))
    if re.match(_MARKUP, "".join(head[:2])):
        raise ValueError(_NOT_A_TABLE)
    file.seek(0)
    if declared := re.match(r'(?i)"?sep=(.)"?[,;\s]*$', file.readline()):
        return _split(file, declared[1], first_line=2), declared[1]
    file.seek(0)
    separator = _find_separator(head)
    return _split(file, separator), separator


def usual_width(rows: Iterable[Row]) -> int:
    """Find the row length that accounts for most cells."""
    counts = Counter(len(row.cells) for row in rows)
    # One long title must not outweigh a short table.
    return max(counts, key=lambda n: (counts[n] > 1, n * counts[n]), default=0)


def _split(
    lines: Iterable[str], separator: str, *, first_line: int = 1, strict: bool = True
) -> Iterator[Row]:
    padded_quote = re.compile(f'" +(?={re.escape(separator)}|$)')
    starts_quoted = False

    def tidy() -> Iterator[str]:
        nonlocal starts_quoted
        for text in lines:
            if JOINT in text:
                raise ValueError(_NOT_A_TABLE)
            if separator == " ":
                text = text.strip() + "\n"
            starts_quoted = text[0] == '"'
            if '"' in text and separator != " ":
                text = padded_quote.sub('"', text)
            yield text

    # Without strict, one unclosed quotation mark swallows the rows below it.
    reader = csv.reader(
        tidy(), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line, after_gap = first_line, False
    try:
        for cells in reader:
            is_empty = not any(map(str.strip, cells))
            if not is_empty:
                yield Row(line, cells, after_gap, starts_quoted)
            line, after_gap = first_line + reader.line_num, is_empty
    except csv.Error:
        raise ValueError(
            f"Line {line} has a cell that opens with a quotation mark but does not "
            "end with one. Add the closing mark, or remove the opening one."
        ) from None


def _find_separator(head: list[str]) -> str:
    """Choose the separator that leaves most of the text in whole numbers.

    csv.Sniffer goes by regularity alone, so decimal commas and titles mislead it.
    """
    samples: dict[str, list[Row]] = {}
    for separator in ("\t", ";", "|", ",", " ", _ONE_COLUMN):
        samples[separator] = list(_split(head, separator, strict=False))

    def in_numbers(separator: str) -> int:
        cells = (cell for row in samples[separator] for cell in row.cells)
        return sum(len(cell.strip()) for cell in cells if is_number(cell))

    def splits(separator: str) -> bool:
        rows = samples[separator]
        with_numbers = [row for row in rows if any(map(is_number, row.cells))]
        return usual_width(with_numbers or rows) > 1

    splitting = [s for s in "\t;|," if splits(s)]
    if not splitting and splits(" ") and in_numbers(" "):
        splitting = [" "]
    if not splitting:
        return _ONE_COLUMN
    best = max(
        splitting,
        key=lambda s: (in_numbers(s), sum(len(row.cells) > 1 for row in samples[s])),
    )
    if in_numbers(_ONE_COLUMN) <= in_numbers(best):
        return best
    return _one_column_or(best, samples[_ONE_COLUMN])


def _one_column_or(separator: str, rows: list[Row]) -> str:
    """Let the header decide whether lines such as 171,5 hold one number or two."""
    lines = [row.cells[0].strip() for row in rows]
    first = next(i for i, line in enumerate(lines) if is_number(line))
    header = lines[first - 1] if first else ""
    if header and separator not in header:
        return _ONE_COLUMN
    reads_as_one_name = not header or (" " in header and not re.search(r",\S", header))
    if not reads_as_one_name or not all(map(is_number, lines[first:])):
        return separator
    if any(separator not in line for line in lines[first:]):
        return _ONE_COLUMN
    raise ValueError(
        f"Line {rows[first].line} has {quote(lines[first])}, which could be one number "
        "or several. Put a name for each column above it, with no spaces, and with "
        "commas between the names."
    )
