"""Weeks from Monday to Sunday, on the school's clock."""

from datetime import UTC, date, datetime, time, timedelta

import numpy as np
from django.utils import timezone

from apps.exercises.progress import WEEK
from apps.studies.cohorts.columns import Integers

MOST_WEEKS = 53
"""A year. Earlier weeks are reached by choosing their term."""


def midnight_s(day: date) -> int:
    return int(timezone.make_aware(datetime.combine(day, time())).timestamp())


class Weeks:
    """From the first of some moments to the last, or to today for a cohort that is still running."""

    def __init__(self, moments_s: Integers, *, running: bool) -> None:
        self.mondays: list[date] = []
        if len(moments_s):
            first, last = (_monday(int(at_s)) for at_s in (moments_s.min(), moments_s.max()))
            last = max(last, _monday(timezone.now().timestamp())) if running else last
            count = min((last - first) // WEEK + 1, MOST_WEEKS)
            self.mondays = [last - back * WEEK for back in reversed(range(count))]
        self._starts_s = np.array([midnight_s(monday) for monday in self.mondays], np.int64)

    def of(self, moments_s: Integers) -> Integers:
        """Each moment's week, counted from 1. Those before the first are in week 0."""
        return np.searchsorted(self._starts_s, moments_s, "right")

    def totals(self, weeks: Integers, amounts: np.ndarray | None = None) -> list[float]:
        totals: list[float] = np.bincount(weeks, amounts, len(self.mondays) + 1)[1:].tolist()
        return totals


def _monday(at_s: float) -> date:
    day = timezone.localdate(datetime.fromtimestamp(at_s, UTC))
    return day - timedelta(days=day.weekday())
