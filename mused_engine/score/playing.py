"""A score as it is played: repeats unfolded and ties merged.

Times here are ticks from the start of the performance. Bar positions are the written ones, counted from 1.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import DEFAULT_BPM, MAX_NOTES, QUARTER, Line, Score, Tempo
from mused_engine.score.reading import NoteId
from mused_engine.score.road_map import MAX_BARS, RoadMap, too_many_bars

_onset = attrgetter("onset")


@dataclass(frozen=True)
class PlayOrder:
    positions: tuple[int, ...]
    warnings: tuple[Notice, ...] = ()


class PlayedBar(NamedTuple):
    position: int
    onset: int
    duration: int


class PlayedNote(NamedTuple):
    """One sounding pitch. Under a tie, `id` is the note that starts it."""

    onset: int
    duration: int  # 0 for a grace note
    pitch: float
    id: NoteId


@dataclass(frozen=True)
class Performance:
    bars: tuple[PlayedBar, ...]
    parts: tuple[tuple[PlayedNote, ...], ...]  # one for each part of the score, in order of onset
    tempos: tuple[Tempo, ...]  # the first is at 0

    @property
    def duration(self) -> int:
        return self.bars[-1].onset + self.bars[-1].duration if self.bars else 0

    def seconds(self, ticks: ArrayLike) -> NDArray[np.float64]:
        """When each of these ticks falls, at the score's own tempos."""
        return seconds_at(ticks, self.tempos)


def seconds_at(ticks: ArrayLike, tempos: tuple[Tempo, ...]) -> NDArray[np.float64]:
    """When each of these ticks falls, under tempos of which the first is at 0."""
    onsets = np.array([tempo.onset for tempo in tempos], np.float64)
    tick_s = np.array([60 / (tempo.bpm * QUARTER) for tempo in tempos])
    onsets_s = np.concatenate(([0], np.cumsum(np.diff(onsets) * tick_s[:-1])))
    times = np.asarray(ticks, np.float64)
    index = np.searchsorted(onsets[1:], times, side="right")
    return np.asarray(onsets_s[index] + (times - onsets[index]) * tick_s[index])


class _Passage(NamedTuple):
    """Written time that is played straight through, `shift` ticks later than it is written."""

    start: int
    end: int
    shift: int


def play_order(score: Score) -> PlayOrder:
    """The bars as they are played. A piece that unfolds past the limits is refused."""
    road_map = RoadMap(score.bars)
    order = list(islice(road_map.walk(), MAX_BARS + 1))
    if len(order) > MAX_BARS:
        raise too_many_bars()
    plays = Counter(order)
    onsets = [bar.onset for bar in score.bars]
    notes = (note for part in score.parts for line in part.lines for note in line.notes if note.tones)
    if sum(len(note.tones) * plays[bisect_right(onsets, note.onset) - 1] for note in notes) > MAX_NOTES:
        raise too_many_notes()
    warnings = road_map.warnings
    if skipped := next((index + 1 for index in range(len(onsets)) if index not in plays), None):
        message = f"The repeats and endings never lead to bar {skipped}."
        warnings.append(Notice("bar_never_played", message, {"bar": skipped}))
    return PlayOrder(tuple(index + 1 for index in order), tuple(warnings))


def too_many_notes() -> InputError:
    message = f"With its repeats the piece has more than {MAX_NOTES:,} notes."
    return InputError("too_many_notes", message, limit=MAX_NOTES)


def perform(score: Score) -> Performance:
    """Every pitched note of every part, as it sounds."""
    bars: list[PlayedBar] = []
    passages: list[_Passage] = []
    now = 0
    for position in play_order(score).positions:
        bar = score.bars[position - 1]
        bars.append(PlayedBar(position, now, bar.duration))
        start = passages.pop().start if passages and passages[-1].end == bar.onset else bar.onset
        passages.append(_Passage(start, bar.end, now - bar.onset))
        now += bar.duration
    parts = []
    for part_index, part in enumerate(score.parts):
        lines = (_play_line(line, passages, part_index, index) for index, line in enumerate(part.lines))
        parts.append(tuple(sorted((note for line in lines for note in line), key=_onset)))
    return Performance(tuple(bars), tuple(parts), _play_tempos(score.tempos, passages))


def _play_line(line: Line, passages: list[_Passage], part_index: int, line_index: int) -> list[PlayedNote]:
    played: list[PlayedNote] = []
    held: dict[tuple[float, int], int] = {}  # where in `played` a tied note is, by its pitch and its end so far
    notes = line.notes
    for start, end, shift in passages:
        for index in range(bisect_left(notes, start, key=_onset), bisect_left(notes, end, key=_onset)):
            note = notes[index]
            onset, duration = note.onset + shift, note.duration
            for tone in note.tones:
                place = held.pop((tone.pitch, onset), None) if held and duration else None
                if place is None:
                    place = len(played)
                    played.append(PlayedNote(onset, duration, tone.pitch, NoteId(part_index, line_index, index)))
                else:
                    played[place] = played[place]._replace(duration=played[place].duration + duration)
                if tone.tied and duration:
                    held[tone.pitch, onset + duration] = place
    return played


def _play_tempos(written: tuple[Tempo, ...], passages: list[_Passage]) -> tuple[Tempo, ...]:
    bpm_at = {0: DEFAULT_BPM}
    for start, end, shift in passages:
        first = bisect_right(written, start, key=_onset)
        bpm_at[start + shift] = written[first - 1].bpm if first else DEFAULT_BPM
        for tempo in written[first : bisect_left(written, end, key=_onset)]:
            bpm_at[tempo.onset + shift] = tempo.bpm
        if len(bpm_at) > MAX_NOTES + MAX_BARS:
            raise too_many_notes()
    played: list[Tempo] = []
    for onset, bpm in bpm_at.items():
        if not played or played[-1].bpm != bpm:
            played.append(Tempo(onset, bpm))
    return tuple(played)
