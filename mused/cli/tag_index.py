"""Reading the table that `train tags` learns from: a row for each file, with its label and perhaps its group."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from apps.dance.models.vocabularies import MAX_NAME_LENGTH
from apps.library.text_search import folded
from mused.cli.files import read_at_most
from mused_engine.errors import InputError, Notice
from mused_engine.tables.limits import MAX_ROWS, MAX_TABLE_BYTES, too_many_rows
from mused_engine.tables.model import Row, Table
from mused_engine.tables.reading import read_tables

HEADINGS = {
    "file": ("file", "filename", "path", "filepath", "文件", "文件名", "路径"),
    "label": ("label", "标签"),
    "group": ("group", "组", "分组", "组别"),
}
"""Each column's own name, then those that serve where that is absent."""
NO_VALUE = {"", "-", "—", "na", "n/a", "#n/a", "null", "nan"}
"""What spreadsheets and statistics programs write in a cell that holds nothing."""


@dataclass(frozen=True)
class Entry:
    row: int
    file: str  # as typed
    path: Path
    label: str
    group: str  # empty where the file is a group of its own


def read_index(path: Path, *, column: str) -> tuple[list[Entry], list[Notice]]:
    """With a notice for each row that is left out or in doubt. Labels that differ only in case or width are one."""
    header, rows = _under_header(read_tables(read_at_most(path, MAX_TABLE_BYTES)))
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    files, labels, groups = (_column(header, name) for name in ("file", column, "group"))
    if labels is None:
        raise InputError(
            "index_no_label_column",
            f"Row {header.number} has no column “{column}”. Choose one with --column: {', '.join(header.cells)}.",
            column=column,
        )
    entries, notices = [], []
    spellings: dict[str, str] = {}
    for row in rows:
        file, label = _value(row.at(files)), " ".join(_value(row.at(labels)).split())
        if not file or not label:
            notices.append(
                row_notice("index_row_incomplete", row.number, file, "It is left out: it lacks a file or a label.")
            )
            continue
        if len(label) > MAX_NAME_LENGTH:
            message = f"Row {row.number}: a label may have {MAX_NAME_LENGTH} characters at most."
            raise InputError("index_label_too_long", message, row=row.number, characters=MAX_NAME_LENGTH)
        if len(row.cells) > len(header.cells):
            advice = "It has more cells than the header. If a name holds the separator, put it in quotation marks."
            notices.append(row_notice("index_row_too_wide", row.number, file, advice))
        label, group = spellings.setdefault(folded(label), label), folded(_value(row.at(groups)))
        entries.append(Entry(row.number, file, path.parent / file.replace("\\", "/"), label, group))
    return entries, notices


def row_notice(code: str, row: int, file: str, message: str) -> Notice:
    return Notice(code, f"Row {row}{f' ({file})' if file else ''}: {message}", {"row": row, "file": file})


def _under_header(tables: Sequence[Table]) -> tuple[Row, list[Row]]:
    """The first row that names a column of files, and the rows below it, less any that repeat it."""
    for table in tables:
        for index, row in enumerate(table.rows):
            if len(row.cells) > 1 and _column(row, "file") is not None:
                return row, [below for below in table.rows[index + 1 :] if below.cells != row.cells]
    raise InputError("index_no_header", "The index needs a header row that names the columns “file” and “label”.")


def _column(header: Row, name: str) -> int | None:
    headings = [_plain(cell) for cell in header.cells]
    for wanted in HEADINGS.get(_plain(name), (_plain(name),)):
        if headings.count(wanted) > 1:
            message = f"Row {header.number} has more than one column “{wanted}”. Rename or remove all but one."
            raise InputError("index_column_repeated", message, row=header.number, column=wanted)
        if wanted in headings:
            return headings.index(wanted)
    return None


def _plain(heading: str) -> str:
    return "".join(filter(str.isalnum, folded(heading)))


def _value(cell: str) -> str:
    return "" if cell.lower() in NO_VALUE else cell
