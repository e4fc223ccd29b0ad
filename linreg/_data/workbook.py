"""From a workbook's bytes to a grid."""

import io
import re
import zipfile

from linreg._data.grid import JOINT, STORED_NUMBER, Grid, check_size

#: How .xlsx and .ods files begin, and how .xls files do.
SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes, grid: Grid) -> None:
    """Fill a grid from the chosen sheet, or from the only one that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = grid.sheets = tuple(book.sheet_names)
        found = [n for i, n in enumerate(names) if grid.choices["sheet"] in (i, n)]
        if grid.choices["sheet"] is None:
            found = [n for n in names if book.get_sheet_by_name(n).height] or [*names]
        if len(found) != 1:
            raise grid.ask(None, "Choose one of the sheets.", "sheet", found or names)
        rows = book.get_sheet_by_name(found[0]).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"{error}. Save the sheet as CSV.") from None
    grid.rows = [JOINT.join(map(_as_text, row)) for row in rows]
    grid.lines, grid.choices["sheet"] = range(1, len(rows) + 1), found[0]


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    check_size(sum(p.file_size for p in archive.infolist()), "Unpacked, the workbook")
    for part in archive.infolist():
        places = re.findall(rb"""\sr=["']([A-Z]+)(\d+)""", archive.read(part))
        height = max((int(row) for _, row in places), default=0)
        last = max({name for name, _ in places}, key=lambda n: (len(n), n), default=b"")
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
        # calamine sets aside 32 bytes for each cell in the range, empty or not.
        check_size(32 * height * width, f"Unpacked, a sheet of {height} × {width}")


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") + STORED_NUMBER
    return str(cell).replace(JOINT, "")
