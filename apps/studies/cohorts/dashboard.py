"""How a cohort is doing: in all, week by week, and in each of its parts."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

import msgspec
import numpy as np

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.studies.cohorts.behind import FallingBehind, falling_behind
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.columns import Floats, Integers
from apps.studies.cohorts.grid import Grid, Practice, cells_of, practice_of
from apps.studies.cohorts.searches import Searches
from apps.studies.cohorts.tallies import CohortTally, Tallies
from apps.studies.cohorts.weeks import Weeks

BAND_POINTS, BANDS = 10, 10


class CohortPart(msgspec.Struct, frozen=True):
    key: str  # what the filter of the same name takes
    name: str
    detail: str  # a class's term, or a student's username
    tally: CohortTally


class CohortParts(msgspec.Struct, frozen=True):
    term: list[CohortPart]
    teacher: list[CohortPart]
    classroom: list[CohortPart]
    kind: list[CohortPart]
    student: list[CohortPart]  # only once a class or a student is chosen


class CohortWeek(msgspec.Struct, frozen=True):
    starts_on: date  # a Monday, in the school's zone
    practising: int  # students who made a take
    takes: int
    practice_s: float
    searches: int


class GradeBand(msgspec.Struct, frozen=True):
    lowest: int  # It holds grades below the next band's lowest, and the last holds 100.
    grades: int


class CohortDashboard(msgspec.Struct, frozen=True):
    tally: CohortTally
    parts: CohortParts
    weeks: list[CohortWeek]
    bands: list[GradeBand]
    behind: list[FallingBehind]


def dashboard_of(cohort: Cohort) -> CohortDashboard:
    grid = Grid(cohort)
    cells, practice, searches = cells_of(cohort, grid), practice_of(cohort, grid), Searches(cohort, grid)
    tallies, everyone = Tallies(grid, cells, practice, searches), np.arange(len(grid.student))
    return CohortDashboard(
        tallies.of(everyone),
        _parts(cohort, grid, tallies),
        _weeks(grid, practice, searches.moments_s(everyone), running=bool(cohort.running)),
        _bands(cells.grade),
        falling_behind(cohort, grid, cells, practice),
    )


def _parts(cohort: Cohort, grid: Grid, tallies: Tallies) -> CohortParts:
    Label = tuple[int, str, str]

    def by_class(labelled: Iterable[tuple[Label, int]]) -> list[CohortPart]:
        seats = defaultdict(list)
        for label, classroom in labelled:
            seats[label].append(np.arange(*np.searchsorted(grid.classroom, [classroom, classroom + 1])))
        found = ((label, np.concatenate(each)) for label, each in seats.items())
        return [CohortPart(str(pk), name, detail, tallies.of(own)) for (pk, name, detail), own in found if len(own)]

    classes = cohort.classes.values()
    teaching = Classroom.teachers.through.objects.filter(classroom__in=cohort.classrooms())
    if cohort.teacher:  # A colleague's row would hold only the classes that the two share.
        teaching = teaching.filter(user=cohort.teacher)
    teachers = teaching.select_related("user").order_by("user__username")
    named = cohort.enrolments() if cohort.classroom or cohort.student else cohort.enrolments().none()
    students = User.objects.filter(pk__in=named.values("student")).order_by("username")
    return CohortParts(
        term=by_class(((each.term.pk, each.term.name, ""), each.pk) for each in classes if each.term),
        teacher=by_class(((each.user.pk, each.user.display_name, ""), each.classroom_id) for each in teachers),
        classroom=by_class(((each.pk, each.name, each.term.name if each.term else ""), each.pk) for each in classes),
        kind=[
            CohortPart(name, name, "", tallies.of(seats, kind))
            for kind, name in enumerate(grid.kinds)
            if len(seats := np.unique(grid.seat[grid.kind == kind]))
        ],
        student=[
            CohortPart(
                str(each.pk), each.display_name, each.username, tallies.of(np.flatnonzero(grid.student == each.pk))
            )
            for each in students
        ],
    )


def _weeks(grid: Grid, practice: Practice, searches_s: Integers, *, running: bool) -> list[CohortWeek]:
    weeks = Weeks(np.concatenate([practice.at_s, searches_s]), running=running)
    week = weeks.of(practice.at_s)
    people, person = np.unique(grid.student, return_inverse=True)
    practised = np.zeros((len(weeks.mondays) + 1, len(people)), bool)
    practised[week, person[grid.seat[practice.cell]]] = True
    columns = weeks.totals(week), weeks.totals(week, practice.length_s), weeks.totals(weeks.of(searches_s))
    return [
        CohortWeek(monday, int(who.sum()), int(takes), round(practice_s, 1), int(searches))
        for monday, who, takes, practice_s, searches in zip(weeks.mondays, practised[1:], *columns, strict=True)
    ]


def _bands(grades: Floats) -> list[GradeBand]:
    counts, _ = np.histogram(grades[~np.isnan(grades)], BANDS, (0, BANDS * BAND_POINTS))
    return [GradeBand(band * BAND_POINTS, count) for band, count in enumerate(counts.tolist())]
