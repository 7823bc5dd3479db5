"""One student over time. Of practice it tells only how long it lasted, so that a teacher may read it too."""

from datetime import date, datetime, timedelta

import msgspec
from django.db.models import DateField, QuerySet, Sum
from django.db.models.functions import TruncWeek
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.exercises.feedback import record_shown, without_feedback_for
from apps.exercises.gradebook import Cell, Sheet, average, count_missing, in_term_order
from apps.exercises.models import PRACTICE_S, Assignment, Take
from apps.exercises.selectors import coursework, homework_of

WEEKS_SHOWN = 20
"""A term."""
WEEK = timedelta(weeks=1)


class ProgressEntry(msgspec.Struct, frozen=True):
    assignment: int
    kind: str
    title: str
    classroom: str
    due_at: datetime | None
    cell: Cell
    indicators: dict[str, float]  # of the take that counts
    watched: dict[str, float]  # the teacher's, so never withheld
    submitted_at: datetime | None


class PracticeWeek(msgspec.Struct, frozen=True):
    starts_on: date  # a Monday, in the school's zone
    recorded_s: float


class Progress(msgspec.Struct, frozen=True):
    name: str
    average: float | None
    missing: int
    entries: list[ProgressEntry]  # in order of due time
    recorded_s: float  # in all, which may be more than the weeks shown
    weeks: list[PracticeWeek]


def progress_of(student: User, *, reader: User, classroom: Classroom | None = None) -> Progress:
    """In one class, or in all of them."""
    assignments = classroom.assignments.filter(opens_at__lte=timezone.now()) if classroom else homework_of(student)
    assignments &= coursework()
    withheld = set(without_feedback_for(reader).values_list("pk", flat=True))
    entries = entries_of(student, assignments, withheld=withheld)
    if reader == student:
        shown = student.work.filter(assignment__in=assignments).exclude(assignment__in=withheld)
        record_shown(Take.objects.filter(pk__in=shown.values("take")))
    cells = [entry.cell for entry in entries]
    recorded = _recorded_by_week(student.takes.filter(assignment__in=assignments, from_teacher=False))
    return Progress(
        student.display_name, average(cells), count_missing(cells), entries, sum(recorded.values()), _weeks(recorded)
    )


def entries_of(student: User, assignments: QuerySet[Assignment], *, withheld: set[int]) -> list[ProgressEntry]:
    sheet = Sheet(assignments, student.enrolments.all(), withheld=withheld)
    enrolments = {enrolment.classroom_id: enrolment for enrolment in student.enrolments.all()}
    assessed = student.work.exclude(take=None).exclude(assignment__in=withheld)
    indicators = dict(assessed.values_list("assignment", "take__indicators"))
    watched = dict(student.work.values_list("assignment", "watched"))
    submitted = dict(student.work.values_list("assignment", "take__submitted_at"))
    return [
        ProgressEntry(
            each.pk,
            each.kind,
            each.title,
            each.classroom.name,
            each.due_at,
            cell,
            indicators.get(each.pk, {}),
            watched.get(each.pk, {}),
            submitted.get(each.pk),
        )
        for each in in_term_order(assignments.filter(classroom__in=enrolments)).select_related("classroom")
        if (cell := sheet.cell(each, enrolments[each.classroom_id]))
    ]


def _recorded_by_week(takes: QuerySet[Take]) -> dict[date, float]:
    weeks = takes.values(week=TruncWeek("created_at", output_field=DateField()))
    return dict(weeks.annotate(seconds=Sum(PRACTICE_S, default=0)).values_list("week", "seconds"))


def _weeks(recorded: dict[date, float]) -> list[PracticeWeek]:
    """Up to this week, idle ones included. A class that ended long ago shows its own last weeks instead."""
    if not recorded:
        return []
    today = timezone.localdate()
    last = today - timedelta(days=today.weekday())
    if last - max(recorded) >= WEEKS_SHOWN * WEEK:
        last = max(recorded)
    mondays = (last - back * WEEK for back in reversed(range(WEEKS_SHOWN)))
    return [PracticeWeek(monday, recorded.get(monday, 0)) for monday in mondays if monday >= min(recorded)]
