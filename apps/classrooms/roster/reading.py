"""From a file to its list of students, or a refusal. No student is guessed at."""

from collections import Counter

import msgspec

from apps.classrooms.roster.headers import Field
from apps.classrooms.roster.layout import Choice, Layout, layout_of
from apps.classrooms.roster.oneroster import oneroster_users
from apps.classrooms.roster.students import Student, students_in
from mused_engine.errors import InputError, Notice
from mused_engine.tables.limits import MAX_ROWS, too_many_rows
from mused_engine.tables.model import Table
from mused_engine.tables.reading import check_size, read_tables

MAX_WARNINGS_OF_A_KIND = 10
_QUOTED_HEADERS = 12


class Roster(msgspec.Struct, frozen=True):
    students: list[Student]
    warnings: list[Notice]


def read_roster(data: bytes, choice: Choice | None = None) -> Roster:
    return roster_of(lay_out(roster_tables(data), choice or Choice()))


def roster_tables(data: bytes) -> list[Table]:
    check_size(data)
    return [users] if (users := oneroster_users(data)) else read_tables(data)


def lay_out(tables: list[Table], choice: Choice) -> list[tuple[Table, Layout]]:
    """The sheets to read: the chosen one, or all that list students. There is at least one, to ask about."""
    if choice.sheet is not None:
        tables = [table for table in tables if table.name == choice.sheet]
        if not tables:
            raise InputError("roster_no_such_sheet", f"There is no sheet “{choice.sheet}”.", sheet=choice.sheet)
    if choice.columns or choice.header_row is not None:
        tables = [max(tables, key=lambda table: len(table.rows))]
    laid_out = [(table, layout_of(table, choice)) for table in tables]
    named = [(table, layout) for table, layout in laid_out if layout.has_names]
    # Beside a list with numbers, one of bare names is a seating plan or the staff.
    numbered = [(table, layout) for table, layout in named if Field.NUMBER in layout.blocks[0]]
    return numbered or named or [max(laid_out, key=lambda pair: len(pair[0].rows))]


def roster_of(laid_out: list[tuple[Table, Layout]]) -> Roster:
    students: list[Student] = []
    warnings: list[Notice] = []
    for table, layout in laid_out:
        if not layout.has_names:
            raise _unknown_columns(table, layout)
        if len(table.rows) > MAX_ROWS and _count_numbers(table, layout) > MAX_ROWS:
            raise too_many_rows()
        try:
            students += students_in(table, layout, warnings)
        except InputError as error:
            raise _on_sheet(error, table.name) if len(laid_out) > 1 else error from None
    if len(students) > MAX_ROWS:
        raise too_many_rows()
    if not students:
        raise InputError("roster_no_students", "No students were found under the header.")
    if 2 * sum(student.name.isdecimal() and student.name != student.number for student in students) > len(students):
        raise InputError("roster_names_are_numbers", "The column of names holds numbers. Say which column is which.")
    students = _without_repeats(students, warnings)
    return Roster(students, _first_of_each_kind(_remarks(students) + warnings))


def _count_numbers(table: Table, layout: Layout) -> int:
    column = layout.blocks[0].get(Field.NUMBER)
    return sum(row.at(column).isdecimal() for row in table.rows)


def _unknown_columns(table: Table, layout: Layout) -> InputError:
    row = next((row for row in table.rows if row.number >= layout.header_row), table.rows[0])
    headers = " | ".join(cell[:30] for cell in row.cells[:_QUOTED_HEADERS])
    message = f"No column is headed as the students' names. Row {row.number} has: {headers}. Say which column is which."
    return InputError("roster_columns_unknown", message, row=row.number, headers=headers)


def _on_sheet(error: InputError, sheet: str) -> InputError:
    """The same refusal, with its row as a spreadsheet would refer to it."""
    code, message, params = msgspec.structs.astuple(error.notice)
    return InputError(code, f"Sheet “{sheet}”: {message}", **params | {"row": f"{sheet}!{params['row']}"})


def _without_repeats(students: list[Student], warnings: list[Notice]) -> list[Student]:
    """A number, or failing that an address, stands for one person. A name does not."""
    kept: dict[str | int, Student] = {}
    for position, student in enumerate(students):
        identity = student.number or student.email
        first = kept.setdefault(identity.casefold() or position, student)
        if first is student:
            continue
        one, other = (
            f"{each.sheet}!{each.row}" if first.sheet != student.sheet else each.row for each in (first, student)
        )
        if first.name.casefold() != student.name.casefold():
            raise InputError(
                "roster_number_shared",
                f"{identity} belongs to {first.name} in row {one} and to {student.name} in row {other}.",
                number=identity,
                first_name=first.name,
                first_row=one,
                second_name=student.name,
                second_row=other,
            )
        kept[identity.casefold()] = msgspec.structs.replace(first, email=first.email or student.email)
        message = f"Row {other} repeats row {one}, so {student.name} is counted once."
        warnings.append(Notice("roster_row_repeated", message, {"row": other, "first_row": one, "name": student.name}))
    return list(kept.values())


def _remarks(students: list[Student]) -> list[Notice]:
    remarks = []
    if len(sheets := dict.fromkeys(student.sheet for student in students)) > 1:
        names = ", ".join(sheets)
        remarks.append(
            Notice("roster_several_sheets", f"These sheets were read as one list: {names}.", {"sheets": names})
        )
    if unnumbered := [student.row for student in students if not student.number]:
        message = f"Students without a number: {len(unnumbered)}, the first in row {unnumbered[0]}."
        remarks.append(Notice("roster_without_numbers", message, {"students": len(unnumbered), "row": unnumbered[0]}))
    padded_lengths = {len(student.number) for student in students if student.number.startswith("0")}
    if len(padded_lengths) == 1:
        length = padded_lengths.pop()
        for student in students:
            if student.number.isdecimal() and len(student.number) < length:
                message = f"Row {student.row}: {student.number} is shorter than the others. Has it lost leading zeros?"
                remarks.append(Notice("roster_number_short", message, {"row": student.row, "number": student.number}))
    return remarks


def _first_of_each_kind(warnings: list[Notice]) -> list[Notice]:
    seen: Counter[str] = Counter()
    shown = []
    for warning in warnings:
        seen[warning.code] += 1
        if seen[warning.code] <= MAX_WARNINGS_OF_A_KIND:
            shown.append(warning)
    if more := len(warnings) - len(shown):
        shown.append(Notice("roster_more_warnings", f"More remarks like these: {more}.", {"more": more}))
    return shown
