"""What a passage asks of its conductor. The page's choir and the assessment both go by it."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from mused_engine.score.model import QUARTER, Score
from mused_engine.score.note_values import beat_ticks
from mused_engine.score.passage import played_between
from mused_engine.score.playback import playback_of
from mused_engine.score.playing import Performance, PlayedBar, perform
from mused_engine.score.sheet.bars import pickup_leads

MARKED_CHANGE = 1.08
"""A smaller step in tempo is a sequencer's rubato, which nobody is expected to show."""
GRADUAL_CHANGE = 1.3
"""How much longer a beat is at the end of a ritardando, or shorter at the end of an accelerando."""
GRADUAL_BEATS = 16
"""How long either lasts if nothing ends it."""
REST_BEFORE_ENTRY = 3
"""Beats. After a shorter rest singers come in by themselves."""

_GRADUAL = {
    re.compile(r"\b(rit|ritard\w*|rall|rallent\w*|allarg\w*)\b|渐慢|漸慢", re.IGNORECASE): 1,
    re.compile(r"\b(accel\w*|stringendo)\b|渐快|漸快", re.IGNORECASE): -1,
    re.compile(r"\ba tempo\b|\btempo (i|primo)\b|原速", re.IGNORECASE): 0,
}


class ConductedBeat(msgspec.Struct, frozen=True):
    onset_beats: float  # quarter notes from the start of the piece as played
    beats: float  # its length in quarter notes
    bar: int  # written position, from 1
    count: int  # its place in the bar, from 1
    pattern: int  # beats in a full bar
    pulse_s: float  # how long a whole beat lasts here, at the set tempo and without a fermata
    length_s: float  # less than that for the scrap that ends an uneven bar
    held: bool = False  # under a fermata
    gradual: bool = False  # in a ritardando or an accelerando


class TempoChange(msgspec.Struct, frozen=True):
    beat: int  # an index into the plan's beats
    slower: bool
    gradual: bool


class PartEntry(msgspec.Struct, frozen=True):
    beat: int
    parts: tuple[int, ...]  # They come in together, so a cue to any of them will do.


class CuedPart(msgspec.Struct, frozen=True):
    part: int
    name: str


class ConductingPlan(msgspec.Struct, frozen=True):
    beats: tuple[ConductedBeat, ...]
    changes: tuple[TempoChange, ...]
    entries: tuple[PartEntry, ...]
    voices: tuple[CuedPart, ...]  # none if there is no entry to cue

    def fermatas(self) -> list[range]:
        """The beats of each."""
        held = [False, *(beat.held for beat in self.beats), False]
        edges = [index for index, (before, here) in enumerate(pairwise(held)) if before != here]
        return list(map(range, edges[::2], edges[1::2]))


def plan_of(
    score: Score, *, bars: tuple[int, int] | None = None, speed: float = 1.0, subdivided: bool = False
) -> ConductingPlan:
    """`bars` and `speed` are as for a passage. `subdivided` beats 6/8 in six rather than in two."""
    performance = perform(score)
    played = performance.bars if bars is None else played_between(performance.bars, *bars, count=len(score.bars))
    beats = _with_fermatas(list(_beats(score, performance, played, speed, subdivided)), score)
    beats = _with_gradual_changes(beats, _tempo_words(score, played))
    entries = _entries(score, performance, beats)
    voices = (
        CuedPart(index, part.name or str(index + 1))
        for index, part in enumerate(score.parts)
        if entries and part.instrument == "voice"
    )
    return ConductingPlan(tuple(beats), tuple(_changes(beats)), entries, tuple(voices))


def _beats(
    score: Score, performance: Performance, played: Sequence[PlayedBar], speed: float, subdivided: bool
) -> Iterator[ConductedBeat]:
    """An upbeat that starts off the beat is given that whole beat, so the first onset may be negative."""
    leads = pickup_leads(score.bars)
    tempo_onsets = [tempo.onset for tempo in performance.tempos]
    for number, (position, onset, duration) in enumerate(played):
        metre, lead = score.bars[position - 1].metre, leads[position - 1]
        pulse = metre.ticks // metre.beats if subdivided else beat_ticks(metre)
        pattern = metre.ticks // pulse
        for place in range(lead // pulse, -(-(lead + duration) // pulse)):
            start = onset - lead + place * pulse
            end = min(start + pulse, onset + duration)
            start = max(start, onset) if number else start
            tempo = performance.tempos[bisect_right(tempo_onsets, max(start, onset)) - 1]
            tick_s = 60 / (tempo.bpm * speed * QUARTER)
            where = start / QUARTER, (end - start) / QUARTER, position, place % pattern + 1, pattern
            yield ConductedBeat(*where, pulse * tick_s, (end - start) * tick_s)


def _beat_at(beats: Sequence[ConductedBeat], onset_beats: float) -> int:
    return bisect_right(beats, onset_beats, key=lambda beat: beat.onset_beats) - 1


def _with_fermatas(beats: list[ConductedBeat], score: Score) -> list[ConductedBeat]:
    tempos = playback_of(score).tempos
    ends = [*(tempo.onset_beats for tempo in tempos[1:]), math.inf]
    for tempo, end in zip(tempos, ends, strict=True):
        for index in (
            range(max(_beat_at(beats, tempo.onset_beats), 0), _beat_at(beats, end) + 1) if tempo.fermata else ()
        ):
            beat = beats[index]
            if beat.onset_beats < end and tempo.onset_beats < beat.onset_beats + beat.beats:
                beats[index] = replace(beat, held=True)
    return beats


def _tempo_words(score: Score, played: Sequence[PlayedBar]) -> dict[float, int]:
    """By onset: 1 where the music starts to slow down, -1 to speed up, and 0 where it is back in tempo."""
    onsets = [bar.onset for bar in score.bars]
    written: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for note in (note for part in score.parts for line in part.lines for note in line.notes if note.text):
        position = bisect_right(onsets, note.onset)
        ways = (way for words, way in _GRADUAL.items() if words.search(note.text))
        written[position] += [(note.onset - onsets[position - 1], way) for way in ways]
    return {(bar.onset + offset) / QUARTER: way for bar in played for offset, way in written[bar.position]}


def _with_gradual_changes(beats: list[ConductedBeat], words: dict[float, int]) -> list[ConductedBeat]:
    """One lasts until the next words, the next tempo or a fermata."""
    ways = {_beat_at(beats, onset): way for onset, way in words.items()}
    for start, way in sorted(ways.items()):
        stop, latest = start, min(start + GRADUAL_BEATS, len(beats)) if way else start
        while stop < latest and (stop == start or stop not in ways):
            if beats[stop].held or beats[stop].pulse_s != beats[start].pulse_s:
                break
            stop += 1
        for step, beat in enumerate(beats[start:stop], 1):
            stretch = GRADUAL_CHANGE ** (way * step / (stop - start))
            lengths = {"pulse_s": beat.pulse_s * stretch, "length_s": beat.length_s * stretch}
            beats[start + step - 1] = replace(beat, gradual=True, **lengths)
    return beats


def _changes(beats: Sequence[ConductedBeat]) -> Iterator[TempoChange]:
    beaten = [(index, beat) for index, beat in enumerate(beats) if not beat.held]
    for (_, before), (index, beat) in pairwise(beaten):
        ratio = beat.pulse_s / before.pulse_s
        if not before.gradual if beat.gradual else max(ratio, 1 / ratio) >= MARKED_CHANGE:
            yield TempoChange(index, ratio > 1, beat.gradual)


def _entries(score: Score, performance: Performance, beats: Sequence[ConductedBeat]) -> tuple[PartEntry, ...]:
    """The preparatory beat is the cue for those who open, and the beat itself when everyone comes in at once."""
    entering = defaultdict(list)
    start, end = beats[0].onset_beats, beats[-1].onset_beats + beats[-1].beats
    for index, part in enumerate(score.parts):
        free_from = -REST_BEFORE_ENTRY
        for note in performance.parts[index] if part.instrument == "voice" else ():
            if start < (note.onset + note.duration) / QUARTER and note.onset / QUARTER < end:
                beat = _beat_at(beats, note.onset / QUARTER)
                if beat > 0 and beat - free_from >= REST_BEFORE_ENTRY:
                    entering[beat].append(index)
                free_from = max(free_from, _beat_at(beats, (note.onset + max(note.duration - 1, 0)) / QUARTER) + 1)
    return tuple(
        PartEntry(beat, tuple(parts)) for beat, parts in sorted(entering.items()) if len(parts) < len(score.parts)
    )
