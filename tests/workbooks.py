"""Small spreadsheets, made as other programs make them."""

import io
import zipfile
from collections.abc import Container, Mapping, Sequence
from typing import Any

import openpyxl
import xlwt

Sheets = Mapping[str, Sequence[Sequence[Any]]]


def xlsx(sheets: Sheets, *, number_format: str = "General", hidden: Container[str] = ()) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row_number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                sheet.cell(row_number, column, value).number_format = number_format
    return _saved(book)


def xls(sheets: Sheets, *, number_format: str = "General", hidden: Container[str] = ()) -> bytes:
    book, style = xlwt.Workbook(), xlwt.easyxf(num_format_str=number_format)
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for row_number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(row_number, column, value, style)
    return _saved(book)


def zip_of(members: Mapping[str, str]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def raw_xlsx(rows: str, *, strings: str = "", prologue: str = "") -> bytes:
    """A workbook with this XML for its rows and its shared strings."""
    whole_sheet = '<dimension ref="A1:XFD1048576"/>'
    return zip_of(
        {
            "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="S" r:id="one"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="one" Target="s.xml"/></Relationships>',
            "xl/s.xml": f"{prologue}<worksheet>{whole_sheet}<sheetData>{rows}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        }
    )


def _saved(book: Any) -> bytes:
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
