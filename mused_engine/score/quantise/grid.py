"""Moving timed notes onto a rhythmic grid, chosen afresh for each quarter note."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from mused_engine.score.model import QUARTER
from mused_engine.score.quantise.timed import TimedNote

_EXACT_DIVISIONS = (1, 2, 4, 3, 8, 6, 5, 7, 12, 16, 10, 9, 24, 32, 48)
_PLAYED_DIVISIONS = {1: 0.0, 2: 0.5, 4: 1.5, 3: 2.5, 6: 5.0, 8: 5.5, 16: 9.0}
"""The divisions of a quarter note that a player may have meant, each with what it costs the reader, in nats."""
_JITTER = QUARTER / 16
_COLLISION_COST = 12.0
"""For putting two notes that were played one after the other on the same point."""
_ON_GRID_SHARE = 0.8
"""A clock as coarse as 48 steps a quarter puts 0.7 of played notes on some grid by chance."""
_ON_BEAT_AGREEMENT = 0.35
"""The mean cosine of the onsets' phase: 1 on a grid, about 0.7 when played to a click, and 0 when the click is off."""
_SHORT_GAP = QUARTER // 2
_GATE_SHARE = 0.15
"""Sequencers end every note early by up to this share of its value."""
_LEGATO_OVERLAP = QUARTER // 4


def is_on_grid(times: Sequence[int], resolution: int, divisions: tuple[int, ...] = (16, 12, 5, 7)) -> bool:
    """Whether these times were written, rather than played."""
    steps = QUARTER // np.array(divisions)
    errors = np.abs((np.array(times)[:, None] + steps // 2) % steps - steps // 2)
    return bool(np.mean(errors.min(1) < resolution) >= _ON_GRID_SHARE)


def follows_the_beat(onsets: Sequence[int]) -> bool:
    phases = 2 * np.pi * (np.array(onsets) % QUARTER) / QUARTER
    return any(np.cos(division * phases).mean() > _ON_BEAT_AGREEMENT for division in (1, 2, 3, 4))


def snap(notes: Sequence[TimedNote], resolution: int) -> list[TimedNote]:
    """The same notes on the grid, in order. An onset that is less than `resolution` from a fine grid keeps to it."""
    divisions: dict[int, int] = {}
    onsets: list[int] = []
    for quarter, group in groupby(notes, lambda note: note.onset // QUARTER):
        together = list(group)
        after = len(onsets) + len(together)
        divisions[quarter] = _division(together, notes[after : after + 1], resolution)
        onsets += [_nearest(note.onset, QUARTER // divisions[quarter]) for note in together]
    distinct = sorted(set(onsets))
    snapped = []
    for note, onset in zip(notes, onsets, strict=True):
        end = _written_end(note.end, resolution)
        if end is None or end <= onset:
            end = _joined_end(onset, note.end, distinct) or _rounded_end(onset, note.end, divisions)
        snapped.append(TimedNote(onset, end, note.pitch, note.lyric))
    return sorted(snapped, key=lambda note: (note.onset, note.pitch))


def _nearest(time: int, step: int) -> int:
    return (time + step // 2) // step * step


def _division(notes: list[TimedNote], next_note: Sequence[TimedNote], resolution: int) -> int:
    """Into how many steps to divide the quarter in which `notes` start."""
    times = {note.onset for note in notes}
    for division in _EXACT_DIVISIONS if resolution else ():
        if all(abs(time - _nearest(time, QUARTER // division)) < resolution for time in times):
            return division
    successive = [(one.onset, other.onset) for one, other in pairwise([*notes, *next_note]) if _follows(one, other)]

    def cost(division: int) -> float:
        step = QUARTER // division
        misfit = sum(((time - _nearest(time, step)) / _JITTER) ** 2 for time in times) / 2
        collisions = sum(_nearest(one, step) == _nearest(other, step) for one, other in successive)
        return _PLAYED_DIVISIONS[division] + misfit + _COLLISION_COST * collisions

    return min(_PLAYED_DIVISIONS, key=cost)


def _follows(one: TimedNote, other: TimedNote) -> bool:
    """Whether `one` is mostly over when `other` starts, which the notes of a spread chord are not."""
    return other.onset - one.onset > (one.end - one.onset) / 2


def _written_end(end: int, resolution: int) -> int | None:
    """The end of a note that stops exactly on a sixteenth or a triplet eighth, as only a written one does."""
    ends = (_nearest(end, QUARTER // division) for division in (4, 3))
    return next((written for written in ends if abs(written - end) < resolution), None)


def _joined_end(onset: int, end: int, onsets: list[int]) -> int | None:
    """The onset that a note was meant to last until, if only articulation parts its end from one."""
    index = bisect_left(onsets, max(end, onset + 1))
    joins = []
    if onsets[index - 1] > onset and end - onsets[index - 1] < min(_LEGATO_OVERLAP, onsets[index - 1] - onset):
        joins.append(onsets[index - 1])
    if index < len(onsets) and onsets[index] - end < max(_SHORT_GAP, _GATE_SHARE * (onsets[index] - onset)):
        joins.append(onsets[index])
    return min(joins, key=lambda join: abs(join - end), default=None)


def _rounded_end(onset: int, end: int, divisions: dict[int, int]) -> int:
    """The end of a note that a rest follows. Players let go early, so it is rounded up more often than down."""
    end = max(end, onset + 1)
    division = divisions.get((end - 1) // QUARTER, 1)
    if division <= 2:
        division = 2 if end - onset > QUARTER // 3 else 4
    step = QUARTER // division
    return max(_nearest(end + step // 4, step), onset // step * step + step)
