"""What the player is told to sound. Times are in quarter notes from the start of the piece as played."""

from bisect import bisect_right
from itertools import pairwise
from typing import Literal

from mused_engine.score.model import QUARTER, Mark, Record, Score, Tempo
from mused_engine.score.note_values import beat_ticks
from mused_engine.score.playback.expression import PlaybackNote, sounding_notes
from mused_engine.score.playing import Performance, perform
from mused_engine.score.sheet.bars import pickup_leads
from mused_engine.score.unpitched import with_strokes_sounded

_FERMATA_SPEED = 0.55


class PlaybackMetre(Record, frozen=True):
    beats: int
    unit: int


class PlaybackBar(Record, frozen=True):
    position: int  # as written, from 1
    onset_beats: float
    beats: float
    metre: PlaybackMetre
    pulse_beats: float  # what a conductor beats: 1.5 in 6/8
    lead_beats: float  # what is missing before a pickup


class PlaybackTempo(Record, frozen=True):
    onset_beats: float
    bpm: float  # quarter notes a minute
    fermata: bool  # a hold, rather than a tempo that the score states


class PlaybackPart(Record, frozen=True):
    name: str
    instrument: Literal["voice", "piano", "guzheng"]
    notes: tuple[PlaybackNote, ...]  # in order of onset


class Playback(Record, frozen=True):
    bars: tuple[PlaybackBar, ...]
    tempos: tuple[PlaybackTempo, ...]  # the first is at 0
    parts: tuple[PlaybackPart, ...]


def playback_of(score: Score) -> Playback:
    performance = perform(with_strokes_sounded(score))
    leads = pickup_leads(score.bars)
    bars = []
    for position, onset, duration in performance.bars:
        metre = score.bars[position - 1].metre
        pulse, lead = beat_ticks(metre) / QUARTER, leads[position - 1] / QUARTER
        signature = PlaybackMetre(metre.beats, metre.unit)
        bars.append(PlaybackBar(position, onset / QUARTER, duration / QUARTER, signature, pulse, lead))
    parts = zip(score.parts, sounding_notes(score, performance), strict=True)
    return Playback(
        tuple(bars),
        _tempos(performance.tempos, _holds(score, performance)),
        tuple(PlaybackPart(part.name, part.instrument, notes) for part, notes in parts),
    )


def _holds(score: Score, performance: Performance) -> list[tuple[int, int]]:
    """When fermatas hold the music, in order. Parts that pause together make one hold."""
    onsets = [bar.onset for bar in score.bars]
    by_position: dict[int, set[tuple[int, int]]] = {}
    for note in (note for part in score.parts for line in part.lines for note in line.notes):
        if Mark.FERMATA in note.marks and note.duration:
            position = bisect_right(onsets, note.onset)
            start = note.onset - onsets[position - 1]
            by_position.setdefault(position, set()).add((start, start + note.duration))
    held_in = {position: _apart(sorted(spans)) for position, spans in by_position.items()}
    return [
        (bar.onset + start, bar.onset + end) for bar in performance.bars for start, end in held_in.get(bar.position, ())
    ]


def _apart(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Of notes that overlap, the last to start is the one that is held."""
    return [span for span, following in pairwise(spans) if span[1] <= following[0]] + spans[-1:]


def _tempos(written: tuple[Tempo, ...], holds: list[tuple[int, int]]) -> tuple[PlaybackTempo, ...]:
    tempos = []
    for onset in sorted({tempo.onset for tempo in written}.union(*holds)):
        bpm = written[bisect_right(written, onset, key=lambda tempo: tempo.onset) - 1].bpm
        index = bisect_right(holds, onset, key=lambda hold: hold[0])
        held = index > 0 and onset < holds[index - 1][1]
        tempos.append(PlaybackTempo(onset / QUARTER, bpm * _FERMATA_SPEED if held else bpm, held))
    return tuple(tempos)
