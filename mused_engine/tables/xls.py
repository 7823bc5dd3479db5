"""The binary workbooks of Excel 97 to 2003."""

import io
from collections.abc import Callable, Iterator
from functools import cache

import xlrd

from mused_engine.tables.limits import MAX_CELLS, MAX_FILLED_ROWS, damaged, too_many_rows, too_much_inside
from mused_engine.tables.model import RawRow, RawSheet
from mused_engine.tables.numbers import number_writer

_MAX_SHEETS = 200


def xls_sheets(data: bytes) -> Iterator[RawSheet]:
    """The sheets that are not hidden."""
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
    except Exception as error:  # xlrd meets damage with whatever exception it happens to cause.
        raise damaged() from error
    if book.nsheets > _MAX_SHEETS:
        raise too_much_inside()

    @cache
    def writer(style: int) -> Callable[[float], str]:
        number_format = book.format_map.get(book.xf_list[style].format_key) if style < len(book.xf_list) else None
        return number_writer((number_format and number_format.format_str) or "", from_1904=bool(book.datemode))

    for index in range(book.nsheets):
        try:
            sheet = book.sheet_by_index(index)
        except Exception as error:
            raise damaged() from error
        if not sheet.visibility:
            yield sheet.name, _rows(sheet, writer)
        book.unload_sheet(index)


def _rows(sheet: xlrd.sheet.Sheet, writer: Callable[[int], Callable[[float], str]]) -> Iterator[RawRow]:
    def text(row: int, column: int, kind: int, value: str | float) -> str:
        if isinstance(value, str):
            return value
        if kind == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if value else "FALSE"
        if kind == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(int(value), "#N/A"))
        return writer(sheet.cell_xf_index(row, column))(value)

    if sum(map(sheet.row_len, range(sheet.nrows))) > MAX_CELLS:
        raise too_many_rows() if sheet.nrows > MAX_FILLED_ROWS else too_much_inside()
    for row in range(sheet.nrows):
        cells = enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True))
        yield row + 1, [text(row, column, kind, value) for column, (kind, value) in cells]
