"""How closely the automatic scores agree with the marks that teachers gave to the same takes."""

import msgspec
import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from apps.exercises.models import Work

CLOSE_POINTS = 10
FEWEST_TO_RANK = 10
"""With fewer takes, a rank correlation of 0.6 comes by chance more than one time in twenty."""
_ROUNDING_POINTS = 0.5
"""Pages show whole scores, so a mark this near is the automatic score, accepted or typed out."""


class Pair(msgspec.Struct):
    automatic: float
    mark: float
    takes: int


class Closeness(msgspec.Struct):
    """`mean_difference` is positive when the automatic scores are the higher."""

    mean_difference: float
    mean_absolute_difference: float
    share_within_10: float
    rank_correlation: float | None


class Agreement(msgspec.Struct):
    """Marks that repeat the automatic score are only counted, as `accepted`: they would flatter the figures."""

    count: int
    accepted: int
    closeness: Closeness | None
    pairs: list[Pair]


def agreement_of(work: QuerySet[Work]) -> Agreement:
    scored = work.filter(mark__isnull=False, marked_take__auto_score__isnull=False)
    rows = scored.values_list("marked_take__auto_score", "mark", "rubric_points")
    table = np.array([(score, mark, bool(points)) for score, mark, points in rows], np.float64).reshape(-1, 3)
    scores, given, by_rubric = table.T
    own = table[(by_rubric > 0) | (np.abs(scores - given) > _ROUNDING_POINTS), :2]
    if not len(own):
        return Agreement(0, len(rows), None, [])
    automatic, marks = own.T
    differences = automatic - marks
    closeness = Closeness(
        mean_difference=float(differences.mean()),
        mean_absolute_difference=float(np.abs(differences).mean()),
        share_within_10=float((np.abs(differences) <= CLOSE_POINTS).mean()),
        rank_correlation=_rank_correlation(automatic, marks),
    )
    places, takes = np.unique(np.round(own), axis=0, return_counts=True)
    return Agreement(len(own), len(rows) - len(own), closeness, list(map(Pair, *places.T.tolist(), takes.tolist())))


def _rank_correlation(first: NDArray[np.float64], second: NDArray[np.float64]) -> float | None:
    """Spearman's, without the second that scipy.stats would add to the web process's start."""
    if len(first) < FEWEST_TO_RANK or not np.ptp(first) or not np.ptp(second):
        return None
    return float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])


def _ranks(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts.cumsum() - (counts - 1) / 2)[places]
