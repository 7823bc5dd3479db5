"""A roster against a class: what importing it would do, doing it, and the class as a roster."""

from collections import defaultdict
from itertools import count

import msgspec

from apps.accounts.models import MAX_USERNAME_LENGTH, Language, User
from apps.classrooms.models import Classroom
from apps.classrooms.roster.headers import Field
from apps.classrooms.roster.layout import HEADER_WITHIN_ROWS, MAX_COLUMNS, Choice, label_of
from apps.classrooms.roster.reading import lay_out, read_roster, roster_of, roster_tables
from apps.classrooms.roster.students import Student
from apps.classrooms.selectors import active_enrolments, members_of
from apps.classrooms.services.admission import Admission, Newcomer, admit, foresee
from mused_engine.errors import InputError, Notice

EXPORT_HEADERS = {
    Language.ENGLISH: ("Student number", "Name", "E-mail"),
    Language.CHINESE: ("学号", "姓名", "邮箱"),
}
_SAMPLE_CELL_LENGTH = 40


class RosterEntry(msgspec.Struct, frozen=True):
    login: str
    name: str
    email: str
    admission: Admission


class SampleRow(msgspec.Struct, frozen=True):
    number: int
    cells: list[str]


class RosterPreview(msgspec.Struct, frozen=True):
    """A file that opens gets a preview even when it has a `problem`, which other columns may solve."""

    sheets: list[str]
    sheets_read: list[str]
    # These four describe the first sheet that was read.
    sample: list[SampleRow]
    header_row: int
    labels: list[str]  # how to name each of its columns in a choice
    columns: dict[str, str]  # from a field to a label
    students: list[RosterEntry]
    warnings: list[Notice]
    problem: Notice | None


def preview_roster(classroom: Classroom, data: bytes, choice: Choice, *, by: User) -> RosterPreview:
    tables = roster_tables(data)
    laid_out = lay_out(tables, choice)
    try:
        roster = roster_of(laid_out)
        people = _newcomers(classroom, roster.students)
        students, warnings, problem = _entries(people, foresee(classroom, people, by=by)), roster.warnings, None
    except InputError as error:
        students, warnings, problem = [], [], error.notice
    table, layout = laid_out[0]
    sample = [
        SampleRow(row.number, [cell[:_SAMPLE_CELL_LENGTH] for cell in row.cells[:MAX_COLUMNS]])
        for row in table.rows[:HEADER_WITHIN_ROWS]
    ]
    return RosterPreview(
        sheets=[table.name for table in tables],
        sheets_read=[table.name for table, _ in laid_out],
        sample=sample,
        header_row=layout.header_row,
        labels=[label_of(column) for column in range(max(len(row.cells) for row in sample))],
        columns={field: label_of(layout.blocks[0][field]) for field in Field if field in layout.blocks[0]},
        students=students,
        warnings=warnings,
        problem=problem,
    )


def import_roster(classroom: Classroom, data: bytes, choice: Choice, *, by: User) -> list[RosterEntry]:
    """All or nothing, and a second time changes nothing."""
    people = _newcomers(classroom, read_roster(data, choice).students)
    return _entries(people, admit(classroom, people, by=by))


def roster_rows(classroom: Classroom) -> list[tuple[str, str, str]]:
    """The present students, under `EXPORT_HEADERS`. Past ones are left out, or importing would bring them back."""
    present = active_enrolments().filter(classroom=classroom).select_related("student").order_by("student__username")
    return [(each.student.username, each.student.display_name, each.student.email) for each in present]


def _entries(people: list[Newcomer], admissions: list[Admission]) -> list[RosterEntry]:
    return [
        RosterEntry(User.normalize_username(person.number), person.name, person.email, admission)
        for person, admission in zip(people, admissions, strict=True)
    ]


def _newcomers(classroom: Classroom, students: list[Student]) -> list[Newcomer]:
    """Gives each student a login: the number, or else that of the same person in this class, or else a new one.

    A name is looked for only inside the class, since another class's 张伟 is somebody else.
    """
    numbers = ["_".join(student.number.split()) for student in students]
    claimed = set(map(User.normalize_username, numbers))
    known: dict[tuple[str, str], list[str]] = defaultdict(list)
    members = members_of(classroom).order_by("student__username")
    for username, name, email in members.values_list("student__username", "student__name", "student__email"):
        known["name", name].append(username)
        known["email", email.casefold()].append(username)
    prefix = f"c{classroom.pk}-"
    used = claimed | set(User.objects.filter(username__startswith=prefix).values_list("username", flat=True))
    unused = (login for serial in count(1) if (login := f"{prefix}{serial:03}") not in used)

    def login_for(student: Student) -> str:
        candidates = known["email", student.email.casefold()] if student.email else known["name", student.name]
        while candidates:
            if (login := candidates.pop(0)) not in claimed:
                claimed.add(login)
                return login
        return student.email if 0 < len(student.email) <= MAX_USERNAME_LENGTH else next(unused)

    return [
        Newcomer(number or login_for(student), student.name, student.email)
        for number, student in zip(numbers, students, strict=True)
    ]
