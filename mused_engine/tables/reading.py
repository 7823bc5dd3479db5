"""From a file's bytes to its tables. The format is told from the content, never from the name."""

import re
from collections.abc import Iterable

from mused_engine.errors import InputError
from mused_engine.tables.delimited import delimited_rows
from mused_engine.tables.guarding import unguard
from mused_engine.tables.limits import (
    LAST_ROW,
    MAX_CELLS,
    MAX_FILLED_ROWS,
    MAX_TABLE_BYTES,
    not_a_table,
    too_many_rows,
    too_much_inside,
)
from mused_engine.tables.markup import is_markup, markup_rows
from mused_engine.tables.model import RawRow, RawSheet, Row, Table
from mused_engine.tables.xlsx import xlsx_sheets
from mused_engine.text import decode_text
from mused_engine.zips import ZIP_SIGNATURE

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\x00-\x08\x0e-\x1f]")
_HEAD_CHARACTERS, _MAX_STRAY_CONTROLS = 2000, 5  # An image or a recording has over a hundred.
_SPARE_ROWS = 10  # a `sep=` line, and the empty lines at the end


def read_tables(data: bytes) -> list[Table]:
    """Each visible sheet that holds something; there is at least one. Cells are trimmed, and otherwise as typed."""
    check_size(data)
    tables = [
        Table(name, rows)
        for name, raw_rows in _within_limits(_sheets(data))
        if (rows := [Row(number, cells) for number, raw in raw_rows if (cells := _tidy(raw))])
    ]
    if not tables:
        raise InputError("table_empty", "The table is empty.")
    return tables


def check_size(data: bytes) -> None:
    if len(data) > MAX_TABLE_BYTES:
        megabytes = MAX_TABLE_BYTES >> 20
        raise InputError("table_too_large", f"A table may be {megabytes} MB at most.", megabytes=megabytes)


def _sheets(data: bytes) -> Iterable[RawSheet]:
    if data.startswith(ZIP_SIGNATURE):
        return xlsx_sheets(data)
    if data.startswith(_XLS_SIGNATURE):
        from mused_engine.tables.xls import xls_sheets

        return xls_sheets(data)
    text = decode_text(data).lstrip("\ufeff").rstrip("\0\x1a")
    if text.startswith("%PDF") or len(_CONTROL.findall(text, 0, _HEAD_CHARACTERS)) > _MAX_STRAY_CONTROLS:
        raise not_a_table()
    return [("", markup_rows(text) if is_markup(text) else delimited_rows(text))]


def _within_limits(sheets: Iterable[RawSheet]) -> list[tuple[str, list[RawRow]]]:
    """The rows that hold something. The limits are on the whole file, and apply before any work on single cells."""
    kept: list[tuple[str, list[RawRow]]] = []
    filled = cell_count = characters = 0
    for name, rows in sheets:
        kept.append((name, []))
        for number, cells in rows:
            if number > LAST_ROW + _SPARE_ROWS:
                raise too_many_rows()
            if not any(cells):
                continue
            kept[-1][1].append((number, cells))
            filled, cell_count = filled + 1, cell_count + len(cells)
            characters += sum(map(len, cells))  # A workbook can use one long string in every cell.
            if filled > MAX_FILLED_ROWS:
                raise too_many_rows()
            if cell_count > MAX_CELLS or characters > MAX_TABLE_BYTES:
                raise too_much_inside()
    return kept


def _tidy(raw: list[str]) -> list[str]:
    cells = [cell and unguard(_INVISIBLE.sub("", cell).strip()).strip() for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return cells
