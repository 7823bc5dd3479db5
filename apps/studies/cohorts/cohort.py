"""Whom and what a dashboard covers."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Enrolment, Standing
from apps.classrooms.selectors import classrooms_managed_by
from apps.exercises.models import Assignment, Take, Work
from apps.exercises.selectors import coursework


@dataclass(frozen=True)
class Cohort:
    """The classes that the reader manages, narrowed by any of the filters. Every query starts from here."""

    reader: User
    term: int | None = None
    teacher: int | None = None
    classroom: int | None = None
    student: int | None = None
    kind: str | None = None
    past: bool = False  # whether those who have left a class count in it

    def __post_init__(self) -> None:
        managed = classrooms_managed_by(self.reader)
        if self.classroom and not managed.filter(pk=self.classroom).exists():
            raise Http404
        members = Enrolment.objects.filter(classroom__in=managed).exclude(standing=Standing.INVITED)
        if self.student and not members.filter(student=self.student).exists():
            raise Http404

    def classrooms(self) -> QuerySet[Classroom]:
        chosen = _given(term=self.term, teachers=self.teacher, pk=self.classroom)
        classrooms = classrooms_managed_by(self.reader).filter(**chosen)
        if self.kind:
            classrooms = classrooms.filter(pk__in=coursework().filter(kind=self.kind).values("classroom"))
        return classrooms

    def enrolments(self) -> QuerySet[Enrolment]:
        standings = [Standing.ACTIVE, Standing.ARCHIVED] if self.past else [Standing.ACTIVE]
        return Enrolment.objects.filter(
            classroom__in=self.classrooms(), standing__in=standings, **_given(student=self.student)
        )

    def assignments(self) -> QuerySet[Assignment]:
        return coursework().filter(classroom__in=self.classrooms(), **_given(kind=self.kind))

    def takes(self) -> QuerySet[Take]:
        """With those of students who are outside the cohort, whom `Grid.locate` then leaves out."""
        return Take.objects.filter(assignment__in=self.assignments(), **_given(student=self.student))

    def work(self) -> QuerySet[Work]:
        return Work.objects.filter(assignment__in=self.assignments(), **_given(student=self.student))

    @cached_property
    def classes(self) -> dict[int, Classroom]:
        """By id, the latest term first."""
        latest_first = F("term__starts_on").desc(nulls_last=True)
        return {each.pk: each for each in self.classrooms().select_related("term").order_by(latest_first, "name", "pk")}

    @cached_property
    def running(self) -> list[int]:
        """The classes that are not archived, and whose term has not ended."""
        today = timezone.localdate()
        return [pk for pk, each in self.classes.items() if not each.archived and _last_day(each) >= today]


def _last_day(classroom: Classroom) -> date:
    return classroom.term.ends_on if classroom.term else date.max


def _given(**filters: object) -> dict[str, object]:
    return {name: value for name, value in filters.items() if value is not None}
