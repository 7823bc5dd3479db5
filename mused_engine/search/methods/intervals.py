"""Melodies as the note matchers see them: the intervals between notes, with no key and no rhythm."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Bools, Floats, Ints, Singles
from mused_engine.search.index import MelodyIndex
from mused_engine.search.packing import PackedNotes

Shorts = NDArray[np.int16]
Built = TypeVar("Built")

# Intervals are whole numbers of quarter semitones, since sung ones fall between the keys.
SEMITONE = 4
OCTAVE = 12 * SEMITONE
# Stands where an interval would join two melodies.
WALL = 10_000


class Intervals(NamedTuple):
    """For each note, its distance from the note before, and from the one before that."""

    single: Shorts
    double: Shorts


class Fits(NamedTuple):
    """For each melody, how well its best passage fits, from 0 to 1, and the row at which that passage ends."""

    scores: Singles
    ends: Ints


@dataclass(frozen=True, eq=False)
class Tunes:
    intervals: Intervals
    bounds: Ints
    _built: dict[Hashable, object] = field(default_factory=dict)

    def keep(self, name: Hashable, build: Callable[[], Built]) -> Built:
        """A matcher's own index of these tunes, built when it is first wanted."""
        if name not in self._built:
            self._built[name] = build()
        return cast(Built, self._built[name])


Matcher = Callable[[Tunes, Intervals, Bools], Fits]

_tunes: WeakKeyDictionary[PackedNotes, dict[bool, Tunes]] = WeakKeyDictionary()


def tunes_of(index: MelodyIndex, *, folded: bool = False) -> Tunes:
    """Kept for as long as the index's notes are, and shared by all its views."""
    known = _tunes.setdefault(index.notes, {})
    if folded not in known:
        known[folded] = Tunes(intervals_of(index.notes[:]["pitch"], index.bounds, folded=folded), index.bounds)
    return known[folded]


def intervals_of(pitches: NDArray[np.floating], bounds: Ints | None = None, *, folded: bool = False) -> Intervals:
    """Folded, each goes the short way round the octave, so that the octave of a note no longer matters."""
    heights = np.rint(SEMITONE * pitches).astype(np.int16)
    single, double = heights - np.roll(heights, 1), heights - np.roll(heights, 2)
    if folded:
        single, double = ((each + OCTAVE // 2) % OCTAVE - OCTAVE // 2 for each in (single, double))
    single[:1] = WALL
    if bounds is not None:
        single[bounds[bounds < len(single)]] = WALL
    double[(single == WALL) | (np.roll(single, 1) == WALL)] = WALL
    return Intervals(single, double)


def semitones(intervals: Shorts) -> Shorts:
    return (intervals + SEMITONE // 2) // SEMITONE


def fits_of(costs: NDArray[np.number], bounds: Ints, allowed: Bools, *, worst: float) -> Fits:
    """From the cost of ending at each row. A passage that costs `worst` scores 0."""
    least, ends = _least_in_each(costs, bounds)
    return Fits((np.maximum(1 - least / worst, 0) * allowed).astype(np.float32), ends)


@numba.njit(cache=True)
def _least_in_each(costs: NDArray[np.number], bounds: Ints) -> tuple[Floats, Ints]:
    least, ends = np.full(len(bounds) - 1, np.inf), bounds[:-1].copy()
    for melody in range(len(ends)):
        own = costs[bounds[melody] : bounds[melody + 1]]
        if len(own):
            best, place = own[0], 0
            for at in range(len(own)):
                best = min(best, own[at])
            while own[place] != best:
                place += 1
            least[melody] = best
            ends[melody] += place
    return least, ends
