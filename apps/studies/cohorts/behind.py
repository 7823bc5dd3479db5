"""Who is falling behind in a class that is still running, and why."""

from datetime import timedelta

import msgspec
import numpy as np
from django.utils import timezone

from apps.accounts.models import User
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.columns import Flags, Floats, Integers
from apps.studies.cohorts.grid import Cells, Grid, Practice, to_tenths

MISSING_FROM = 2
"""Anyone forgets once."""
PASS_MARK = 60
"""The usual one in Chinese schools."""
GRADES_NEEDED = 2
"""One bad day is no pattern. A fall compares this many of the latest grades with at least as many before them."""
FALL_FROM = 15
"""Points. Two pieces of different difficulty often part a student's grades by ten."""
IDLE_DAYS = 14
"""Two lessons of a weekly class."""


class GradeFall(msgspec.Struct, frozen=True):
    before: float
    lately: float


class FallingBehind(msgspec.Struct, frozen=True):
    """A reason that does not apply is null."""

    student: int
    username: str
    name: str
    classroom: int
    class_name: str
    missing: int | None
    low_average: float | None
    fall: GradeFall | None
    idle_days: int | None  # They have made no take for at least this long, and their latest work is missing.


def falling_behind(cohort: Cohort, grid: Grid, cells: Cells, practice: Practice) -> list[FallingBehind]:
    """Those with the most reasons first, then those with the most missing work."""
    seats = len(grid.student)
    missing = np.bincount(grid.seat[cells.missing], minlength=seats)
    graded = ~np.isnan(cells.grade)
    seat, grades = grid.seat[graded], cells.grade[graded]
    latest = np.searchsorted(seat, seat, "right") - np.arange(len(seat)) <= GRADES_NEEDED
    average = _means(seat, grades, seats)
    before, lately = (_means(seat[which], grades[which], seats) for which in (~latest, latest))

    recent = practice.at_s > (timezone.now() - timedelta(days=IDLE_DAYS)).timestamp()
    practising = np.bincount(grid.seat[practice.cell[recent]], minlength=seats) > 0

    is_missing, is_low, has_fallen = (
        missing >= MISSING_FROM,
        average < PASS_MARK,
        to_tenths(before - lately) >= FALL_FROM,
    )
    is_idle = ~practising & _last_is_missing(grid, cells)
    reasons = np.sum([is_missing, is_low, has_fallen, is_idle], axis=0)
    behind = np.flatnonzero((reasons > 0) & grid.active & np.isin(grid.classroom, cohort.running))
    behind = behind[np.lexsort((-missing[behind], -reasons[behind]))]

    people = User.objects.filter(pk__in=grid.student[behind].tolist()).values_list("pk", "username", "name")
    names = {person[0]: person for person in people}
    return [
        FallingBehind(
            *names[student],
            classroom,
            cohort.classes[classroom].name,
            missing=int(missing[each]) if is_missing[each] else None,
            low_average=float(average[each]) if is_low[each] else None,
            fall=GradeFall(float(before[each]), float(lately[each])) if has_fallen[each] else None,
            idle_days=IDLE_DAYS if is_idle[each] else None,
        )
        for each, student, classroom in np.column_stack([behind, grid.student[behind], grid.classroom[behind]]).tolist()
        if student in names
    ]


def _means(seat: Integers, grades: Floats, seats: int) -> Floats:
    """NaN, which is below no mark and above none, for a seat with too few grades."""
    counts = np.bincount(seat, minlength=seats)
    return to_tenths(np.bincount(seat, grades, seats) / np.where(counts >= GRADES_NEEDED, counts, np.nan))


def _last_is_missing(grid: Grid, cells: Cells) -> Flags:
    """A student who forgot one piece of work and did the next is not idle, even over a holiday."""
    settled = np.flatnonzero(cells.done | cells.missing)
    last = settled[np.diff(grid.seat[settled], append=-1) != 0]
    return np.bincount(grid.seat[last[cells.missing[last]]], minlength=len(grid.student)) > 0
