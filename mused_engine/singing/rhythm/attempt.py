"""A take laid against the written rhythm: the measurements from which marks and remarks are made."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import median_filter

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.score.passage import Passage
from mused_engine.singing.rhythm.align import align
from mused_engine.timing import NEIGHBOURS, timing_of

LEEWAY_SHARE, LEEWAY_S = 0.15, (0.05, 0.08)
"""A stroke is on time within this share of an ordinary note, kept between these bounds."""
REST_S = 0.05
"""A shorter silence in the score is only articulation."""
TOGETHER_S = 0.04
"""Notes closer than this, as in a spread chord, are one stroke."""
FEWEST_FOR_DRIFT, DRIFT_NOTES = 8, (6, 24)
"""The start and the end are each a third of the take, kept between these counts."""
JUMP_S = 0.14
"""Several times the unsteadiness of ordinary hands."""
FREE_STRAYS, CLOSING_NOTES = 8, 1.5
"""Before the first note, and this many ordinary notes after the last, so many sounds are counting in or handling."""


@dataclass(frozen=True, eq=False)
class Rhythm:
    """A row for each stroke that a passage asks for. A chord is one, and a grace note none."""

    onsets_s: Floats
    bars: Ints
    rest_follows: Bools
    of_rows: Ints  # the stroke of each of the passage's rows, or -1


def rhythm_of(passage: Passage) -> Rhythm:
    rows = np.flatnonzero(passage.durations_s > 0)
    begins = np.diff(passage.onsets_s[rows], prepend=-np.inf) > TOGETHER_S
    onsets_s, firsts = passage.onsets_s[rows[begins]], np.flatnonzero(begins)
    ends_s = np.maximum.accumulate(np.maximum.reduceat((passage.onsets_s + passage.durations_s)[rows], firsts))
    of_rows = np.full(len(passage), -1)
    of_rows[rows] = begins.cumsum() - 1
    return Rhythm(onsets_s, passage.bars[rows[begins]], np.append(onsets_s[1:] - ends_s[:-1] > REST_S, False), of_rows)


@dataclass(frozen=True, eq=False)
class Attempt:
    """Its arrays have a row for each written stroke that was heard."""

    rhythm: Rhythm
    notes: Ints
    heard_s: Floats
    late_s: Floats  # against the performer's own beat
    entry_s: Floats  # how much too long the wait before it was
    stretch: Floats  # performed over written time
    resumed: Bools  # the beat was lost before it
    extras_after: Ints  # for every written stroke, heard or not

    @cached_property
    def leeway_s(self) -> float:
        ordinary_s = np.median(np.diff(self.heard_s)) if len(self.notes) > 1 else np.inf
        return float(np.clip(LEEWAY_SHARE * ordinary_s, *LEEWAY_S))

    @property
    def speed(self) -> float:
        return 1 / float(np.median(self.stretch))

    @property
    def speeding(self) -> float:
        """The tempo at the end over that at the start."""
        if len(self.notes) < FEWEST_FOR_DRIFT:
            return 1
        count = int(np.clip(len(self.notes) // 3, *DRIFT_NOTES))
        return self._stretch_of(slice(count)) / self._stretch_of(slice(-count, None))

    def _stretch_of(self, rows: slice) -> float:
        """From these strokes alone, and from no pair with a lost beat between them."""
        written_s, heard_s = self.rhythm.onsets_s[self.notes[rows]], self.heard_s[rows]
        runs = self.resumed[rows].cumsum()
        left, right = np.nonzero(np.triu(runs[:, None] == runs, 1))
        slopes = (heard_s[right] - heard_s[left]) / (written_s[right] - written_s[left])
        return float(np.median(np.append(slopes, np.median(self.stretch[rows]))))

    @property
    def after_rest(self) -> Bools:
        return np.asarray(self.rhythm.rest_follows[self.notes - 1] & (self.notes > self.notes[0]))

    def behind_s(self, start_s: float) -> Floats:
        """Against the beat that was counted in."""
        return self.heard_s - start_s - self.rhythm.onsets_s[self.notes]


def attempt_at(rhythm: Rhythm, strokes_s: Floats, *, start_s: float | None) -> Attempt:
    found = align(rhythm.onsets_s, strokes_s, start_s=start_s)
    written_s, heard_s = rhythm.onsets_s[found.notes], strokes_s[found.strokes]
    resumed = found.resumed | _jumps(written_s, heard_s)
    timing = timing_of(written_s, heard_s, resumed=resumed)
    entry_s = np.append(0, np.diff(heard_s) - np.diff(written_s) * timing.stretch[:-1])
    resumed = (resumed | timing.stops) & (found.notes > found.notes[0])
    late_s = np.where(resumed, entry_s, timing.late_s)

    extras_s = np.delete(strokes_s, found.strokes)
    ordinary_s = np.median(np.diff(heard_s)) if len(heard_s) > 1 else 0
    closing_s = heard_s[-1] + (rhythm.onsets_s[-1] - written_s[-1]) * timing.stretch[-1] + CLOSING_NOTES * ordinary_s
    outside = (extras_s < heard_s[0]) | (extras_s > closing_s)
    extras_s = np.delete(extras_s, np.flatnonzero(outside)[:FREE_STRAYS])
    places = np.searchsorted(rhythm.onsets_s, np.interp(extras_s, heard_s, written_s), side="right") - 1
    extras_after = np.bincount(places, minlength=len(rhythm.onsets_s))
    return Attempt(rhythm, found.notes, heard_s, late_s, entry_s, timing.stretch, resumed, extras_after)


def _jumps(written_s: Floats, heard_s: Floats) -> Bools:
    """Where a wait was wrong and neither neighbour made up for it, so that the beat itself moved."""
    gaps_s, written_gaps_s = np.diff(heard_s), np.diff(written_s)
    stretch = median_filter(gaps_s / written_gaps_s, 2 * NEIGHBOURS + 1)
    entry_s = np.append(0, gaps_s - stretch * written_gaps_s)
    around_s = np.pad(entry_s, 1)
    lasting_s = np.array([entry_s, entry_s + around_s[:-2], entry_s + around_s[2:]])
    return np.asarray((lasting_s * np.sign(entry_s)).min(axis=0) > JUMP_S)
