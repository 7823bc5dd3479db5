"""How often a cohort searches by humming. Nothing is read of a search but whose it is and when."""

from datetime import timedelta
from functools import cache

import numpy as np

from apps.classrooms.models import Term
from apps.humming.models import Search
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.columns import EpochSeconds, Integers, paired, read_integers
from apps.studies.cohorts.grid import Grid
from apps.studies.cohorts.weeks import midnight_s

END_OF_TIME_S = 2**32 - 1
"""The latest that `paired` can hold."""


class Searches:
    """A search belongs to no class, so it counts for each class whose term its student was in at the time."""

    def __init__(self, cohort: Cohort, grid: Grid) -> None:
        theirs = Search.objects.filter(owner__in=cohort.enrolments().values("student"))
        keys = np.sort(paired(*read_integers(theirs, "owner", EpochSeconds("created_at"))))
        self._at_s = keys & END_OF_TIME_S
        span_s = cache(_span_s)
        spans = {pk: span_s(each.term) for pk, each in cohort.classes.items()}
        bounds_s = np.array([spans.get(pk, (0, 0)) for pk in grid.classroom.tolist()], np.int64).reshape(-1, 2)
        self._first, self._end = (np.searchsorted(keys, paired(grid.student, bound_s)) for bound_s in bounds_s.T)

    def moments_s(self, seats: Integers) -> Integers:
        """Of these seats' searches, each once, though its student may have several seats."""
        counts = self._end[seats] - self._first[seats]
        found = np.repeat(self._end[seats] - np.cumsum(counts), counts) + np.arange(counts.sum())
        return self._at_s[np.unique(found)]

    def searching(self, seats: Integers) -> Integers:
        return seats[self._end[seats] > self._first[seats]]


def _span_s(term: Term | None) -> tuple[int, int]:
    if term is None:
        return 0, END_OF_TIME_S
    day_s = int(timedelta(days=1).total_seconds())
    return max(midnight_s(term.starts_on), 0), min(midnight_s(term.ends_on) + day_s, END_OF_TIME_S)
