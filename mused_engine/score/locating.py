"""Finding a stretch of a piece's melody in its score."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

import msgspec
import numpy as np
from numpy.typing import NDArray

from mused_engine.score.melody import Melody
from mused_engine.score.model import QUARTER, Score
from mused_engine.score.playing import Performance, PlayedNote, perform

_ROUNDING_S = 0.002
"""A melody's times are 32-bit floats."""


class LocatedBars(msgspec.Struct, frozen=True):
    first: int
    last: int


class LocatedNote(msgspec.Struct, frozen=True):
    time_s: float  # in the melody
    beats: float  # in the score as played


class Location(msgspec.Struct, frozen=True):
    part: int  # the index of the part that has the tune
    bar: int  # the written position of the bar in which the stretch begins
    bars: list[LocatedBars]  # in the order heard: a repeat or a jump can join bars that are written apart
    notes: list[LocatedNote]  # each onset, and then the end of the last note


def locate(score: Score, melody: Melody, start_s: float, end_s: float) -> Location:
    """Where the notes between two times are written. The score is the melody's source, or was quantised from it."""
    performance = perform(score)
    onsets_s = melody.notes["onset_s"]
    first = min(int(np.searchsorted(onsets_s, start_s - _ROUNDING_S)), len(onsets_s) - 1)
    after = max(int(np.searchsorted(onsets_s, end_s - _ROUNDING_S)), first + 1)
    notes = melody.notes[first:after]
    times_s = np.append(notes["onset_s"], notes["onset_s"][-1] + notes["duration_s"][-1]).astype(np.float64)
    if len(melody.bars):
        part, ticks = _by_time(performance, times_s, notes["pitch"])
    else:  # Quantising moves every note, but loses none.
        played = performance.parts[0][first:after]
        part, ticks = 0, [*(note.onset for note in played), played[-1].onset + played[-1].duration]

    starts = [bar.onset for bar in performance.bars]
    heard = performance.bars[bisect_right(starts, ticks[0]) - 1 : bisect_right(starts, ticks[-2])]
    places = [LocatedNote(time_s, tick / QUARTER) for time_s, tick in zip(times_s.tolist(), ticks, strict=True)]
    return Location(part, heard[0].position, _ranges(bar.position for bar in heard), places)


def _by_time(
    performance: Performance, times_s: NDArray[np.float64], pitches: NDArray[np.float32]
) -> tuple[int, list[int]]:
    """The part that plays most of these notes, and the times in ticks."""
    changes = [*(tempo.onset for tempo in performance.tempos), performance.duration]
    latest = np.interp(times_s + _ROUNDING_S, performance.seconds(changes), changes).tolist()
    onsets = sorted({note.onset for part in performance.parts for note in part})
    ticks = [onsets[max(bisect_right(onsets, tick) - 1, 0)] for tick in latest[:-1]]
    tune = set(zip(ticks, np.round(pitches).tolist(), strict=True))

    def shared(notes: tuple[PlayedNote, ...]) -> int:
        near = notes[bisect_left(notes, (ticks[0],)) : bisect_left(notes, (ticks[-1] + 1,))]
        return len(tune.intersection((note.onset, round(note.pitch)) for note in near))

    counts = [shared(notes) for notes in performance.parts]
    return counts.index(max(counts)), [*ticks, round(latest[-1])]


def _ranges(positions: Iterable[int]) -> list[LocatedBars]:
    """Each run of neighbouring bars once, however often it is played."""
    heard = {position: order for order, position in enumerate(dict.fromkeys(positions))}
    firsts = sorted(position for position in heard if position - 1 not in heard)
    lasts = sorted(position for position in heard if position + 1 not in heard)
    ranges = [LocatedBars(first, last) for first, last in zip(firsts, lasts, strict=True)]
    return sorted(ranges, key=lambda bars: min(heard[position] for position in range(bars.first, bars.last + 1)))
