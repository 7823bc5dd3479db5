"""One kind's indicators, week by week. Kinds are never pooled: two may give one name to different measures."""

from datetime import date
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from apps.exercises.kinds import KINDS
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.columns import EpochSeconds, Floats, Integers, integers, read_texts
from apps.studies.cohorts.grid import Grid, counting_takes
from apps.studies.cohorts.weeks import Weeks


class IndicatorTrend(msgspec.Struct, frozen=True):
    name: str
    watched: bool  # marked by the teacher, not measured
    shares: list[float | None]  # the mean of each week
    counts: list[int]  # how many pieces of work each mean is of


class CohortIndicators(msgspec.Struct, frozen=True):
    weeks: list[date]  # Mondays, in the school's zone
    trends: list[IndicatorTrend]


def indicators_of(cohort: Cohort) -> CohortIndicators:
    """Of the takes that count, by the week in which they were handed in."""
    assert cohort.kind
    kind, grid = KINDS[cohort.kind], Grid(cohort)
    seen = cohort.work().exclude(watched={}) if kind.watched else cohort.work().none()
    # A teacher may watch a student in the room, with nothing handed in.
    seen_at = Coalesce("handed_in_at", "marked_at", "assignment__opens_at")
    sources = {
        False: (kind.indicators, *_shares(grid, counting_takes(cohort), "submitted_at", "indicators", kind.indicators)),
        True: (kind.watched, *_shares(grid, seen, seen_at, "watched", kind.watched)),
    }
    weeks = Weeks(np.concatenate([at_s for _, at_s, _ in sources.values()]), running=False)
    trends = []
    for watched, (names, at_s, shares) in sources.items():
        week = weeks.of(at_s)
        for name, column in zip(names, shares.T, strict=True):
            given = ~np.isnan(column)
            counts, sums = weeks.totals(week[given]), weeks.totals(week[given], column[given])
            means = [round(total / count, 4) if count else None for total, count in zip(sums, counts, strict=True)]
            if any(counts):
                trends.append(IndicatorTrend(name, watched, means, [int(count) for count in counts]))
    return CohortIndicators(weeks.mondays, trends)


def _shares(grid: Grid, rows: QuerySet[Any], at: Any, field: str, names: tuple[str, ...]) -> tuple[Integers, Floats]:
    """When each row that has any of these indicators is from, and its shares, with NaN for those it lacks."""
    assignments, students, at_s, objects = read_texts(rows, "assignment", "student", EpochSeconds(at), field)
    _, found = grid.locate(integers(assignments), integers(students))
    row_type: Any = msgspec.defstruct("Shares", [(name, float, np.nan) for name in names], gc=False)
    decoded = msgspec.json.decode(f"[{objects}]", type=list[row_type])
    values = chain.from_iterable(map(msgspec.structs.astuple, decoded))
    shares = np.fromiter(values, np.float64, len(decoded) * len(names)).reshape(len(decoded), len(names))
    found &= ~np.isnan(shares).all(axis=1)
    return integers(at_s)[found], shares[found]
