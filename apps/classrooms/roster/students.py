"""Telling the students in a table from its titles, totals and repeated headers."""

import re
from collections.abc import Iterator

import msgspec

from apps.classrooms.roster import cells
from apps.classrooms.roster.headers import ENABLED, ROLE, SOURCE_ID, STATUS, Field, header_key, is_data, meaning_of
from apps.classrooms.roster.layout import MAX_COLUMNS, Columns, Layout, blocks_of
from mused_engine.errors import InputError, Notice
from mused_engine.tables.model import Row, Table

MAX_CELL_LENGTH = 254  # the longest e-mail address
_QUOTED_LENGTH = 60
_NOT_A_STUDENT = re.compile(
    "teacher|instructor|aide|assistant|admin|parent|guardian|relative|proctor|observer|staff|^ta$|师|師|助教|家长|管理员"
)


class Student(msgspec.Struct, frozen=True):
    number: str
    name: str
    email: str
    row: int
    sheet: str


def students_in(table: Table, layout: Layout, warnings: list[Notice]) -> list[Student]:
    """In the order of the list, with a warning for each row or cell that was passed over."""
    header = next((row for row in table.rows if row.number == layout.header_row), Row(0, []))
    found: list[tuple[int, Student]] = []
    for block, row, columns, stands_apart in _entries(table, header, layout.blocks):
        if student := _student(row, columns, table.name, stands_apart, warnings):
            found.append((block, student))
            if len(row.cells) > len(header.cells) == columns.get(Field.NAME, -2) + 1:
                message = f"Row {row.number} has more cells than the header. Check that the name is whole."
                warnings.append(Notice("roster_row_too_long", message, {"row": row.number}))
    return [student for _, student in sorted(found, key=lambda pair: pair[0])]


def _entries(table: Table, header: Row, blocks: list[Columns]) -> Iterator[tuple[int, Row, Columns, bool]]:
    """Each place that may hold a student: its block, row and columns, and whether it is a line on its own."""
    body = [row for row in table.rows if row.number > header.number]
    titles = {tuple(row.cells) for row in table.rows if row.number < header.number and len(row.cells) == 1}
    is_oneroster = SOURCE_ID in map(header_key, header.cells[:MAX_COLUMNS])
    follows_header = True
    for position, row in enumerate(body):
        if row.cells == header.cells or tuple(row.cells) in titles:
            follows_header = True
        elif _is_header(row, blocks[0]):
            # Lists that were pasted one under another may order their columns differently.
            if (changed := Layout(row.number, blocks_of(row, body[position + 1 : position + 2]))).has_names:
                header, blocks = row, changed.blocks
            follows_header = True
        else:
            after_gap = not follows_header and body[position - 1].number < row.number - 1
            before_header = position + 1 < len(body) and body[position + 1].cells == header.cells
            stands_apart = (after_gap or before_header) and sum(map(bool, row.cells)) == 1 < len(header.cells)
            follows_header = False
            for block, columns in enumerate(blocks):
                if _is_enrolled(row, columns, is_oneroster):
                    yield block, row, columns, stands_apart


def _is_header(row: Row, columns: Columns) -> bool:
    """Whether the cells that should hold a student each name a different column."""
    own = [cell for field in Field if (cell := row.at(columns.get(field)))]
    if not own or any(map(is_data, own)):
        return False
    return len({meaning[0] for cell in own if (meaning := meaning_of(cell))}) == len(own)


def _is_enrolled(row: Row, columns: Columns, is_oneroster: bool) -> bool:
    role, status, enabled = (row.at(columns.get(name)).casefold() for name in (ROLE, STATUS, ENABLED))
    if is_oneroster:
        return role in ("student", "") and status not in ("tobedeleted", "inactive") and enabled != "false"
    return not _NOT_A_STUDENT.search(role) or "student" in role


def _student(row: Row, columns: Columns, sheet: str, stands_apart: bool, warnings: list[Notice]) -> Student | None:
    raw = {field: row.at(columns.get(field)) for field in Field}
    text = " ".join(filter(None, raw.values()))[:_QUOTED_LENGTH]
    if not text:
        return None
    is_long = any(len(cell) > MAX_CELL_LENGTH for cell in raw.values())
    raw = {field: cell[:MAX_CELL_LENGTH] for field, cell in raw.items()}
    number, email = cells.number_in(raw[Field.NUMBER]), cells.email_in(raw[Field.EMAIL])
    name = cells.name_in(raw[Field.NAME]) or cells.joined_name(raw[Field.FAMILY_NAME], raw[Field.GIVEN_NAME])
    if not email and ((stands_apart and not number.isdecimal()) or _is_note(row, number, name)):
        message = f"Row {row.number} was passed over, since it does not look like a student: {text}"
        warnings.append(Notice("roster_row_skipped", message, {"row": row.number, "text": text}))
        return None
    if cells.is_destroyed(number):
        message = (
            f"Row {row.number}: Excel has turned the student number into {number} (scientific notation or an error), "
            "and its digits are lost. Export the list again, with the column of numbers formatted as text."
        )
        raise InputError("roster_number_destroyed", message, row=row.number, number=number)
    if is_long or any(re.search(r"\n.*[,;\t]", cell) for cell in raw.values()):
        message = f"Row {row.number} has a cell that runs on too far. Look for a stray quotation mark."
        raise InputError("roster_cell_runs_on", message, row=row.number)
    if not name:
        message = f"Row {row.number} has no name: {text}. Fill it in, or delete the row."
        raise InputError("roster_name_missing", message, row=row.number, text=text)
    if email is None:
        message = f"Row {row.number}: “{raw[Field.EMAIL]}” is not an e-mail address, and was left out."
        warnings.append(Notice("roster_email_unusable", message, {"row": row.number, "text": raw[Field.EMAIL]}))
    return Student(number, name, email or "", row.number, sheet)


def _is_note(row: Row, number: str, name: str) -> bool:
    """A student's number outweighs an odd name: somebody is called Count."""
    has_letters = any(map(str.isalpha, name))
    if not number:
        return not has_letters or cells.is_label(name) or cells.is_label(row.cells[0]) or bool(re.search(r"\d\d", name))
    if number.isdecimal() and len(number) > 3:  # too large to be a class's head count
        return not has_letters and cells.is_label(row.cells[0])
    if number.isdecimal():
        return cells.is_label(row.cells[0]) or cells.is_label(name)
    if re.fullmatch(r"[!-~]*\d[!-~]*", number):
        return not has_letters and cells.is_label(number)
    return not name or cells.is_label(number)
