"""The gradebooks of many classes at once, as arrays. The rules are those of `apps.exercises.gradebook.Sheet`."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.classrooms.models import Group, Standing
from apps.exercises.gradebook import FLOAT_SLACK, in_term_order
from apps.exercises.kinds import excused_among
from apps.exercises.models import PRACTICE_S, Stage, Take, Work
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.columns import (
    EpochSeconds,
    Flags,
    Floats,
    Integers,
    paired,
    places,
    read_integers,
    whole,
)

NO_MARK = -1.0
PARTS_PER_POINT = 1e12
"""So fine that what is cut off is far within the gradebook's slack."""
MS_PER_S = 1000


class Grid:
    """A seat is a student in a class, and a cell is a seat on one of the class's assignments.

    Seats are in order of class and student, and each seat's cells follow one another in order of due time.
    """

    def __init__(self, cohort: Cohort) -> None:
        seats = read_integers(cohort.enrolments(), "classroom", "student", "pk", _one_if(Q(standing=Standing.ACTIVE)))
        by_seat = np.lexsort((seats[1], seats[0]))
        self.classroom, self.student, self._enrolment, active = (column[by_seat] for column in seats)
        self.active: Flags = active == 1

        now = timezone.now()
        opened, overdue = _one_if(Q(opens_at__lte=now)), _one_if(Q(due_at__lt=now))
        facts = "pk", "classroom", Coalesce("group", 0), Coalesce("student", 0), opened, overdue
        rows = list(in_term_order(cohort.assignments()).values_list("kind", *facts))
        rows.sort(key=lambda row: row[2])
        self.kinds: list[str] = sorted({row[0] for row in rows})
        kind = np.array([self.kinds.index(row[0]) for row in rows], np.int64)
        ids, self._class_of, self._group, self._only_for, is_open, is_overdue = (
            np.array([row[1:] for row in rows], np.int64).reshape(-1, len(facts)).T
        )
        self._by_id = np.argsort(ids)
        self._ids = ids[self._by_id]

        first, last = (np.searchsorted(self._class_of, self.classroom, side) for side in ("left", "right"))
        self._shift = np.cumsum(last - first) - last  # from an assignment's place to a seat's cell for it
        self.seat: Integers = np.repeat(np.arange(len(first)), last - first)
        self._assignment = np.arange(len(self.seat)) - self._shift[self.seat]
        self.kind: Integers = kind[self._assignment]
        self.opened: Flags = is_open[self._assignment] == 1
        self.overdue: Flags = is_overdue[self._assignment] == 1

    def locate(self, assignment_ids: Integers, student_ids: Integers) -> tuple[Integers, Flags]:
        """The cells of the rows that have one, and which rows those are."""
        known = places(self._ids, assignment_ids)
        found = known >= 0
        assignment = self._by_id[known[found]]
        seat = places(paired(self.classroom, self.student), paired(self._class_of[assignment], student_ids[found]))
        found[found] = seated = seat >= 0
        return self._shift[seat[seated]] + assignment[seated], found

    def set_cells(self, cohort: Cohort) -> Flags:
        """Those whose assignment is set for their student today."""
        memberships = Group.members.through.objects.filter(group__in=cohort.assignments().values("group"))
        members = np.sort(paired(*read_integers(memberships, "group", "enrolment")))
        group, only_for = self._group[self._assignment], self._only_for[self._assignment]
        in_group = (group == 0) | (places(members, paired(group, self._enrolment[self.seat])) >= 0)
        chosen: Flags = self.active[self.seat] & in_group & ((only_for == 0) | (only_for == self.student[self.seat]))
        excused = np.array(list(excused_among(cohort.assignments())), np.int64).reshape(-1, 2)
        chosen[self.locate(*excused.T)[0]] = False
        return chosen


@dataclass(frozen=True)
class Cells:
    assigned: Flags  # set for its student, and open
    done: Flags  # handed in, or marked with nothing handed in
    missing: Flags
    late: Flags
    grade: Floats  # to a tenth; NaN where there is none


def cells_of(cohort: Cohort, grid: Grid) -> Cells:
    done, late, grade = np.zeros(len(grid.seat), bool), np.zeros(len(grid.seat), bool), np.full(len(grid.seat), np.nan)

    score, mark = (whole(each, per_unit=PARTS_PER_POINT) for each in (F("auto_score"), Coalesce("mark", NO_MARK)))
    scored = counting_takes(cohort).exclude(auto_score=None)
    assignments, students, scores = read_integers(scored, "assignment", "student", score)
    cell, found = grid.locate(assignments, students)
    grade[cell] = scores[found] / PARTS_PER_POINT

    is_late = _one_if(Q(handed_in_at__gt=F("assignment__due_at")))
    work = cohort.work().exclude(stage=Stage.OPEN)
    assignments, students, lateness, marks = read_integers(work, "assignment", "student", is_late, mark)
    cell, found = grid.locate(assignments, students)
    done[cell], late[cell] = True, lateness[found]
    given = marks[found] / PARTS_PER_POINT
    grade[cell] = np.where(given == NO_MARK, grade[cell], given)

    assigned = grid.set_cells(cohort) & grid.opened
    return Cells(assigned, done, assigned & grid.overdue & ~done, late, to_tenths(grade))


def to_tenths(grades: Floats) -> Floats:
    """As the gradebook rounds one grade."""
    return np.floor(10 * grades + 0.5 + FLOAT_SLACK) / 10


def counting_takes(cohort: Cohort) -> QuerySet[Take]:
    """The last that each student handed in. It is written so that the index `take_results` answers it alone."""
    return cohort.takes().filter(Exists(Work.objects.filter(take=OuterRef("pk"))), submitted_at__isnull=False)


@dataclass(frozen=True)
class Practice:
    """When each take that a student made was made, and its length. Nothing else of practice is read."""

    cell: Integers
    at_s: Integers
    length_s: Floats


def practice_of(cohort: Cohort, grid: Grid) -> Practice:
    length_ms = whole(Coalesce(PRACTICE_S, 0.0), per_unit=MS_PER_S)
    own = cohort.takes().filter(from_teacher=False)
    assignments, students, at_s, lengths_ms = read_integers(
        own, "assignment", "student", EpochSeconds("created_at"), length_ms
    )
    cell, found = grid.locate(assignments, students)
    return Practice(cell, at_s[found], lengths_ms[found] / MS_PER_S)


def _one_if(condition: Q) -> Case:
    return Case(When(condition, then=Value(1)), default=Value(0))
