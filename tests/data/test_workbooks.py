import datetime
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from numpy.testing import assert_equal

import linreg

ROWS = [["Survey"], [], ["x", "code", "y"], [1.234, "007", 5], [2.345, "012", None]]


def save(path, **sheets):
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell)
        book.save(path)
        return path
    with pd.ExcelWriter(path) as book:
        for name, rows in sheets.items():
            frame = pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object)
            frame.to_excel(book, sheet_name=name, header=False, index=False)
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_stored_number_has_no_decimal_mark_to_doubt(tmp_path, suffix):
    path = save(tmp_path / f"book.{suffix}", Empty=[], Trees=ROWS)
    for decimal in None, ",":
        table = linreg.read_table(path, decimal=decimal)
        assert_equal(table["x"], [1.234, 2.345])
        assert_equal(table["y"], [5, np.nan])
        assert table["code"].tolist() == ["007", "012"]
        assert (table.lines, table.skipped) == ([4, 5], [1])
        assert (table.choices["sheet"], table.sheets) == ("Trees", ("Empty", "Trees"))


def test_several_sheets_are_a_question(tmp_path):
    days = [["day", "y"], [datetime.date(2024, 3, 31), 1]]
    path = save(tmp_path / "book.xlsx", Trees=ROWS, Days=days)
    for sheet in None, "Absent", 2:
        with pytest.raises(ValueError, match="sheet='Trees' or sheet='Days'"):
            linreg.read_table(path, sheet=sheet)
    for sheet in "Days", 1:
        assert linreg.read_table(path, sheet=sheet)["day"] == np.datetime64(
            "2024-03-31"
        )


def test_a_tiny_sheet_with_a_vast_range_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ20000"] = 1
    book.save(path := tmp_path / "book.xlsx")
    with pytest.raises(ValueError, match=r"20000 × 702.*limit of 200 MB"):
        linreg.read_table(path)


def test_the_limit_holds_for_the_unpacked_size(tmp_path, monkeypatch):
    path = save(tmp_path / "book.xlsx", Trees=ROWS)
    monkeypatch.setattr("linreg._data.grid.MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="Unpacked, the workbook"):
        linreg.read_table(path)


def test_another_kind_of_archive_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "letter.docx", "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(ValueError, match="Save the sheet as CSV"):
        linreg.read_table(path)
