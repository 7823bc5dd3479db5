"""Which tap was which beat. A beam search, in which every reading carries its own idea of the conductor's pace."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.singing.conducting.plan import ConductingPlan

PREPARATION = -1
"""The preparatory beat's index. The cut-off's is the number of beats."""
BEAM = 16
USUAL_ERROR = 0.15
"""A beat that is off by this much, as a log ratio, costs 1."""
FOLLOWING = 0.5
"""How much of a beat's error is taken for a change of pace."""
LARGEST_FOLLOWED = 0.3
OPENING_BEATS = 6
# A slip costs less than a wild beat, and two cost more, so a pause is not explained as one beat left out and one added.
WILD_COST, ADDED_COST, LEFT_OUT_COST, UNPREPARED_COST = 3.0, 2.5, 2.0, 1.5
UNHELD_COST, UNFINISHED_COST = 1.0, 1.0
HELD = 0.3
"""A fermata that is longer than its beats by this much, as a log ratio, is plainly one."""


@dataclass(frozen=True, eq=False)
class Alignment:
    prepared_s: float | None
    times_s: Floats  # of each beat and then of the cut-off; NaN where none was given
    added_s: Floats  # the taps that were no beat

    @property
    def reached(self) -> int:
        """How many beats there are up to the last that was given, counting the cut-off."""
        given = np.flatnonzero(~np.isnan(self.times_s))
        return int(given[-1]) + 1 if len(given) else 0

    def place_of(self, times_s: Floats) -> Floats:
        """In beats from the first, between whole ones too."""
        given = np.flatnonzero(~np.isnan(self.times_s))
        first_s = self.times_s[given[0]]
        before_s = first_s - 1 if self.prepared_s is None else self.prepared_s
        return np.asarray(np.interp(times_s, [before_s, *self.times_s[given]], [PREPARATION, *given]))


class _Reading(NamedTuple):
    cost: float
    beat: int
    time_s: float
    pace: float  # the log of how much longer this conductor's beats are than the written ones
    before: "_Reading | None"


def align(plan: ConductingPlan, taps_s: Sequence[float]) -> Alignment:
    """For at least two taps, in order and all different."""
    course = _Course(plan)
    gaps_s = [after - before for before, after in pairwise(taps_s[: OPENING_BEATS + 1])]
    pace = math.log(median(gaps_s) / median(beat.length_s for beat in plan.beats[:OPENING_BEATS]))
    readings = [_Reading(0, PREPARATION, taps_s[0], pace, None), _Reading(UNPREPARED_COST, 0, taps_s[0], pace, None)]
    for time_s in taps_s[1:]:
        best: dict[tuple[int, float], _Reading] = {}
        for reading in (after for before in readings for after in course.readings_after(before, time_s)):
            key = reading.beat, reading.time_s
            if key not in best or reading.cost < best[key].cost:
                best[key] = reading
        readings = heapq.nsmallest(BEAM, best.values(), key=lambda reading: reading.cost)

    count = len(plan.beats)
    step: _Reading | None = min(readings, key=lambda last: last.cost + UNFINISHED_COST * min(count - last.beat, 2))
    given = {}
    while step:
        given[step.beat], step = step.time_s, step.before
    times_s = np.array([given.get(beat, np.nan) for beat in range(count + 1)])
    return Alignment(given.get(PREPARATION), times_s, np.setdiff1d(taps_s, list(given.values())))


class _Course:
    def __init__(self, plan: ConductingPlan) -> None:
        self._count = len(plan.beats)
        # The last item is the preparatory beat's, so that its index finds it.
        self._due_s = [*accumulate((beat.length_s for beat in plan.beats), initial=0.0), -plan.beats[0].pulse_s]
        self._releases = {beat: fermata.stop for fermata in plan.fermatas() for beat in fermata}

    def readings_after(self, reading: _Reading, time_s: float) -> Iterator[_Reading]:
        yield reading._replace(cost=reading.cost + ADDED_COST)
        beat, release = reading.beat, self._releases.get(reading.beat)
        steps = {beat + 2: LEFT_OUT_COST, beat + 1: 0.0} | ({release: 0.0} if release else {})
        for target, cost in steps.items():
            if target > self._count:
                continue
            error = math.log((time_s - reading.time_s) / (self._due_s[target] - self._due_s[beat])) - reading.pace
            pace = reading.pace
            if any(self._releases.get(passed) == passed + 1 for passed in range(beat, target)):
                cost += 0 if error > HELD else min(UNHELD_COST + max(-error - HELD, 0) / USUAL_ERROR, WILD_COST)
            else:
                cost += min(abs(error) / USUAL_ERROR, WILD_COST)
                pace += FOLLOWING * max(-LARGEST_FOLLOWED, min(error, LARGEST_FOLLOWED))
            yield _Reading(reading.cost + cost, target, time_s, pace, reading)
