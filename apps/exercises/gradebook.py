"""Where each student of a class stands on each assignment."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.classrooms.models import Classroom, Enrolment, Group, Standing
from apps.classrooms.selectors import members_of
from apps.exercises.kinds import excused_among
from apps.exercises.models import GRADE, Assignment, Stage, Work, is_late
from apps.exercises.selectors import coursework

Status = Literal["pending", "missing", "to_mark", "marked", "again"]

NO_WORK: tuple[Any, ...] = (None, Stage.OPEN, None, None, None)

FLOAT_SLACK = 1e-9
"""A half that binary arithmetic left a hair short is still a half."""


class Cell(msgspec.Struct, frozen=True, gc=False):
    status: Status
    grade: float | None  # from 0 to 100; work that is missing or could not be assessed has none
    automatic: bool  # The grade is the automatic score, since no teacher has given a mark.
    late: bool
    work: UUID | None


class GradebookColumn(msgspec.Struct, frozen=True):
    id: int
    title: str
    due_at: datetime | None
    average: float | None


class GradebookRow(msgspec.Struct, frozen=True):
    id: int
    username: str
    name: str
    past: bool
    average: float | None
    missing: int
    cells: list[Cell | None]  # one for each assignment; None where it was not set for this student


class Gradebook(msgspec.Struct, frozen=True):
    assignments: list[GradebookColumn]
    students: list[GradebookRow]


class Sheet:
    """The cells of some students on some assignments, read in three queries."""

    def __init__(
        self, assignments: QuerySet[Assignment], enrolments: QuerySet[Enrolment], *, withheld: Container[int] = ()
    ) -> None:
        """The automatic scores of the assignments in `withheld` are in no cell, and so in no average."""
        self._now, self._withheld = timezone.now(), withheld
        self._excused = excused_among(assignments)
        self._members: dict[int, set[int]] = defaultdict(set)
        for group, enrolment in enrolments.values_list("groups", "pk"):
            self._members[group].add(enrolment)
        work = Work.objects.filter(assignment__in=assignments, student__in=enrolments.values("student"))
        rows = work.values_list("assignment", "student", "pk", "stage", "mark", GRADE, "handed_in_at")
        self._work: dict[tuple[int, int], tuple[Any, ...]] = {row[:2]: row[2:] for row in rows}

    def cell(self, assignment: Assignment, enrolment: Enrolment) -> Cell | None:
        found = self._work.get((assignment.pk, enrolment.student_id))
        work, stage, mark, grade, handed_in_at = found or NO_WORK
        if stage == Stage.OPEN:
            if not self._is_set_for(assignment, enrolment):
                return None
            return Cell("missing" if is_late(self._now, assignment.due_at) else "pending", None, False, False, work)
        late = is_late(handed_in_at, assignment.due_at)
        if grade is None or (mark is None and assignment.pk in self._withheld):
            return Cell(stage, None, False, late, work)
        return Cell(stage, to_a_tenth(grade), mark is None, late, work)

    def _is_set_for(self, assignment: Assignment, enrolment: Enrolment) -> bool:
        return (
            enrolment.standing == Standing.ACTIVE
            and assignment.student_id in (None, enrolment.student_id)
            and (assignment.group_id is None or enrolment.pk in self._members[assignment.group_id])
            and (assignment.pk, enrolment.student_id) not in self._excused
        )


def in_term_order(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    return assignments.order_by(Coalesce("due_at", "opens_at"), "pk")


def average(cells: Iterable[Cell | None]) -> float | None:
    """Of the grades as they are shown. A cell with no grade is left out, and never counts as zero."""
    grades = [cell.grade for cell in cells if cell and cell.grade is not None]
    return to_a_tenth(sum(grades) / len(grades)) if grades else None


def to_a_tenth(grade: float) -> float:
    """To a tenth, with halves going up as a spreadsheet's do. `round` would make 80.25 into 80.2."""
    return int(10 * grade + 0.5 + FLOAT_SLACK) / 10


def count_missing(cells: Iterable[Cell | None]) -> int:
    return sum(cell.status == "missing" for cell in cells if cell)


def gradebook_of(classroom: Classroom, *, group: Group | None = None, past: bool = False) -> Gradebook:
    """With a group, only its members and the assignments that concern one of them."""
    enrolments = members_of(classroom) if past else classroom.enrolments.filter(standing=Standing.ACTIVE)
    if group:
        enrolments = enrolments.filter(pk__in=group.members.all())
    assignments = coursework().filter(classroom=classroom)
    sheet = Sheet(assignments, enrolments)
    members = list(enrolments.select_related("student").order_by("standing", "student__username"))
    columns, grid = [], []
    for assignment in in_term_order(assignments):
        cells = [sheet.cell(assignment, member) for member in members]
        if group is None or any(cells):
            columns.append(GradebookColumn(assignment.pk, assignment.title, assignment.due_at, average(cells)))
            grid.append(cells)
    return Gradebook(columns, [_row(member, [cells[n] for cells in grid]) for n, member in enumerate(members)])


def _row(member: Enrolment, cells: list[Cell | None]) -> GradebookRow:
    student, past = member.student, member.standing == Standing.ARCHIVED
    return GradebookRow(student.pk, student.username, student.name, past, average(cells), count_missing(cells), cells)
