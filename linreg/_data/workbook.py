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
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=False) for n in names}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"{error}. Save the sheet as CSV.") from None
    found = [n for i, n in enumerate(names) if grid.choices["sheet"] in (i, n)]
    if grid.choices["sheet"] is None:
        found = [name for name in names if sheets[name].height] or [*names[:1]]
    if len(found) != 1:
        raise grid.ask(None, "Choose one of the sheets.", "sheet", found or names)
    sheet = sheets[found[0]]
    check_size(32 * sheet.total_height * sheet.total_width, "Unpacked, the sheet")
    grid.rows = [JOINT.join(map(_as_text, row)) for row in sheet.to_python(False)]
    grid.lines, grid.choices["sheet"] = range(1, len(grid.rows) + 1), sheet.name


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    check_size(sum(p.file_size for p in archive.infolist()), "Unpacked, the workbook")
    for part in map(archive.read, archive.infolist()):
        places = re.findall(rb"""\sr=["']([A-Z]+)(\d+)""", part)
        height = max((int(row) for _, row in places), default=0)
        last = max({name for name, _ in places}, key=lambda n: (len(n), n), default=b"")
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
        # calamine sets aside 32 bytes for each cell in the range, empty or not.
        check_size(32 * height * width, f"Unpacked, a sheet of {height} × {width}")


def _as_text(cell: object) -> str:
    text = str(cell).replace(JOINT, "")
    return text.removesuffix(".0") + STORED_NUMBER if type(cell) is float else text
