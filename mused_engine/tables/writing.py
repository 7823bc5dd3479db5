"""Tables for people to open. A string is always text, never a formula or a number; None and NaN are empty cells."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from mused_engine.tables.guarding import guard
from mused_engine.text import NOT_IN_XML

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel would show _x0041_ as A.
_NOT_IN_SHEET_NAME = re.compile(r"[\\/?*:\[\]'\s]+")
_MAX_SHEET_NAME = 31
_MIN_WIDTH, _MAX_WIDTH = 8, 40  # of a column, in digits
_ROWS_THAT_SET_WIDTHS = 200


def write_csv(header: Sequence[str], rows: Rows) -> bytes:
    """UTF-8 with the byte order mark without which Excel garbles Chinese."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in _cleaned(header, rows)
    )
    return output.getvalue().encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Rows, *, title: str = "") -> bytes:
    """One sheet, with a bold header that stays in view and columns as wide as their text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    table = _cleaned(header, rows)
    workbook = Workbook(write_only=True)
    name = _NOT_IN_SHEET_NAME.sub(" ", NOT_IN_XML.sub("", title))[:_MAX_SHEET_NAME].strip()
    sheet = workbook.create_sheet(name or None)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*table[:_ROWS_THAT_SET_WIDTHS], strict=False), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(max(map(_width, column)), _MAX_WIDTH)

    def text_cell(text: str, *, bold: bool) -> object:
        cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", text))
        cell.data_type = "s"  # openpyxl takes "=…" for a formula and "#N/A" for an error.
        cell.number_format = "@"  # so that it is still text after someone edits it
        if bold:
            cell.font = Font(bold=True)
        return cell

    for row in table:
        sheet.append([text_cell(cell, bold=row is table[0]) if isinstance(cell, str) else cell for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _cleaned(header: Sequence[str], rows: Rows) -> list[list[Cell]]:
    return [[_clean(cell) for cell in row] for row in (header, *rows)]


def _clean(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return NOT_IN_XML.sub("", cell)
    return cell if cell is not None and math.isfinite(cell) else None


def _width(cell: Cell) -> int:
    digits = sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in str(cell))
    return max(digits + 2, _MIN_WIDTH)
