"""Who has had which role, and whose turn it is."""

from typing import Literal

import msgspec
from django.db.models import Q

from apps.classrooms.models import Classroom, Enrolment
from apps.classrooms.selectors import active_enrolments
from apps.exercises.gradebook import Sheet, Status
from apps.singing.conducting.models import Round


class RoundColumn(msgspec.Struct, frozen=True):
    number: int
    conducting: int | None  # the assignment, unless it has been deleted
    singing: int | None


class Turn(msgspec.Struct, frozen=True):
    role: Literal["conducting", "singing"]
    status: Status


class RotationRow(msgspec.Struct, frozen=True):
    id: int
    username: str
    name: str
    turns: list[Turn | None]  # one for each round; None where the student was not in it


class Rotation(msgspec.Struct, frozen=True):
    rounds: list[RoundColumn]
    students: list[RotationRow]  # the present ones, starting with the next to conduct


def rotation_of(classroom: Classroom) -> Rotation:
    """Whoever has gone longest without conducting is next, so a newcomer gets a turn soon but none to catch up with."""
    rounds = list(
        classroom.conducting_rounds.exclude(Q(conducting=None, singing=None))
        .select_related("conducting", "singing")
        .order_by("number")
    )
    enrolments = active_enrolments().filter(classroom=classroom)
    sheet = Sheet(
        classroom.assignments.filter(pk__in=[one.pk for each in rounds for one in each.assignments]), enrolments
    )
    rows = [
        RotationRow(
            each.student_id, each.student.username, each.student.name, [_turn(sheet, one, each) for one in rounds]
        )
        for each in enrolments.select_related("student").order_by("pk")
    ]
    columns = [RoundColumn(each.number, each.conducting_id, each.singing_id) for each in rounds]
    return Rotation(columns, sorted(rows, key=_turns_conducted))


def _turn(sheet: Sheet, round_: Round, enrolment: Enrolment) -> Turn | None:
    if round_.conducting and (cell := sheet.cell(round_.conducting, enrolment)):
        return Turn("conducting", cell.status)
    if round_.singing and (cell := sheet.cell(round_.singing, enrolment)):
        return Turn("singing", cell.status)
    return None


def _turns_conducted(row: RotationRow) -> list[int]:
    """The latest first, so that a tie goes to whoever had waited longer before that."""
    return [index for index, turn in enumerate(row.turns) if turn and turn.role == "conducting"][::-1]
