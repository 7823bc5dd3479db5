"""The same figures for any set of seats: a school, a term, a teacher's classes, a class or a student."""

import msgspec
import numpy as np

from apps.exercises.gradebook import to_a_tenth
from apps.studies.cohorts.columns import Integers
from apps.studies.cohorts.grid import Cells, Grid, Practice
from apps.studies.cohorts.searches import Searches


class CohortTally(msgspec.Struct, frozen=True):
    students: int
    assigned: int  # those of them who have had work to do
    taking_part: int  # those of these who made a take or have work done
    takes: int
    practice_s: float
    done: int  # pieces of work that were handed in or marked
    late: int
    missing: int
    completion: float | None  # done, as a share of done and missing
    average: float | None
    searches: int
    searchers: int


class Tallies:
    def __init__(self, grid: Grid, cells: Cells, practice: Practice, searches: Searches) -> None:
        self._student, self._searches = grid.student, searches
        shape = len(grid.student), len(grid.kinds)
        slot = grid.seat * len(grid.kinds) + grid.kind
        practised, graded = slot[practice.cell], ~np.isnan(cells.grade)
        amounts = [
            *((practised, None), (practised, practice.length_s)),
            *((slot[flags], None) for flags in (cells.assigned, cells.done, cells.late, cells.missing, graded)),
            (slot[graded], np.round(10 * cells.grade[graded])),  # Whole tenths add up exactly.
        ]
        sums = [np.bincount(slots, weights, shape[0] * shape[1]).reshape(shape) for slots, weights in amounts]
        self._by_kind = np.stack(sums, axis=-1)
        self._in_all = self._by_kind.sum(axis=1)

    def of(self, seats: Integers, kind: int | None = None) -> CohortTally:
        sums = self._in_all[seats] if kind is None else self._by_kind[seats, kind]
        takes, practice_s, _, done, late, missing, graded, tenths = sums.sum(axis=0).tolist()
        has_takes, _, has_work, has_done, *_ = sums.T > 0
        return CohortTally(
            students=self._people(seats),
            assigned=self._people(seats[has_work | has_takes | has_done]),
            taking_part=self._people(seats[has_takes | has_done]),
            takes=int(takes),
            practice_s=round(practice_s, 1),
            done=int(done),
            late=int(late),
            missing=int(missing),
            completion=done / (done + missing) if done + missing else None,
            average=to_a_tenth(tenths / 10 / graded) if graded else None,
            searches=len(self._searches.moments_s(seats)),
            searchers=self._people(self._searches.searching(seats)),
        )

    def _people(self, seats: Integers) -> int:
        return len(set(self._student[seats].tolist()))
