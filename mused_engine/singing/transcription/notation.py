"""Sung notes as a score. The web process imports this, so it loads no model."""

from collections.abc import Sequence

import msgspec
import numpy as np

from mused_engine.arrays import Bools, Floats
from mused_engine.notes import MelodyNote
from mused_engine.score.model import QUARTER, Line, Metre, Part, Score, Tempo
from mused_engine.score.quantise import grid, voicing
from mused_engine.score.quantise.barring import lay_out_bars, write_line
from mused_engine.score.quantise.beat import find_bar, find_pulse
from mused_engine.score.quantise.key_signature import likely_fifths
from mused_engine.score.quantise.timed import TimedNote
from mused_engine.singing.transcription.intonation import intended_pitches

USUAL_BPM = 97
"""The tempo that the beat finder favours."""
BEAT_RATIOS = np.array([1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 3 / 2, 2, 3, 4])
"""Other ways to count the same pulse."""
BREATH_S = 0.45
"""A shorter silence is a consonant or a breath, and belongs to the note before it."""
BREATH_SHARE = 0.35
"""So does one that takes less than this share of the time from that note's onset to the next."""

REACH_SHARE, FARTHEST_BEATS = 0.42, 0.3
"""Of the time to the nearer neighbour: less than would turn a triplet into eighths."""
PICKUP_FAVOUR = (1.5, 1.25)
"""For none, and for one of up to a beat. A long note in the middle of a bar would otherwise pass for a downbeat."""


class Setting(msgspec.Struct, frozen=True):
    """What a listener must decide before writing a tune down."""

    key: int  # the signature: sharps, or flats when negative
    tempo_bpm: float  # quarter notes a minute
    metre: Metre
    pickup_beats: float  # quarter notes before the first barline


def score_of(
    notes: Sequence[MelodyNote],
    *,
    key: int | None = None,
    tempo_bpm: float | None = None,
    metre: Metre | None = None,
    pickup_beats: float | None = None,
) -> Score:
    """Whatever is not given, of the fields of a `Setting`, is estimated. `key` transposes nothing."""
    if not notes:
        return Score((), ())
    onsets_s, offsets_s, sung = np.array([msgspec.structs.astuple(note) for note in notes]).T
    pitches = intended_pitches(sung, offsets_s - onsets_s)
    onsets, ends, tempo_bpm = _on_the_beat(onsets_s, offsets_s, tempo_bpm, metre)
    onsets = _tidied(onsets)
    ends = np.where(_runs_on(onsets_s, offsets_s), np.roll(onsets, -1), np.minimum(ends, np.append(onsets[1:], np.inf)))
    ticks = np.rint(np.maximum([onsets, ends], 0) * QUARTER).astype(np.int64)
    timed = grid.snap([TimedNote(*row) for row in zip(*ticks.tolist(), pitches.tolist(), strict=True)], 0)
    start = timed[0].onset - (timed[0].onset % QUARTER if timed[0].onset % (QUARTER // 2) else 0)
    metre = metre or Metre(find_bar(onsets, ends - onsets)[0], 4)
    pickup = _first_barline(timed, metre) - start if pickup_beats is None else round(pickup_beats * QUARTER)
    timed = [note._replace(onset=note.onset - start, end=note.end - start) for note in timed]
    return _written(timed, likely_fifths(timed) if key is None else key, tempo_bpm, metre, pickup % metre.ticks)


def setting_of(score: Score) -> Setting:
    """What `score_of` was given or estimated, for a score of at least one note."""
    bar = score.bars[0]
    return Setting(bar.fifths, score.tempos[0].bpm, bar.metre, bar.duration % bar.metre.ticks / QUARTER)


def _written(notes: Sequence[TimedNote], key: int, tempo_bpm: float, metre: Metre, pickup: int) -> Score:
    chords = voicing.lines(notes, 1)[0]
    end = chords[-1].end
    # A first bar of another metre, cut short by the next, is laid out as a pickup.
    metres = {0: Metre(2 * metre.beats, metre.unit)} | {pickup if pickup < end else 0: metre}
    bars = lay_out_bars(metres, {0: key}, end)
    line = Line(tuple(write_line(chords, bars, main=True, drums=False)))
    return Score((Part((line,)),), bars, (Tempo(0, float(tempo_bpm)),))


def _runs_on(onsets_s: Floats, offsets_s: Floats) -> Bools:
    """Whether each note would be written as lasting until the next."""
    return np.append(onsets_s[1:] - offsets_s[:-1] < np.maximum(BREATH_S, BREATH_SHARE * np.diff(onsets_s)), False)


def _tidied(onsets: Floats) -> Floats:
    """Singers are looser than players. An onset goes to a beat within its reach, or else to a half."""
    gaps = np.diff(onsets, prepend=-np.inf, append=np.inf)
    reach = np.minimum(REACH_SHARE * np.minimum(gaps[:-1], gaps[1:]), FARTHEST_BEATS)
    choices = [np.rint(onsets), np.rint(2 * onsets) / 2]
    return np.select([np.abs(choice - onsets) < reach for choice in choices], choices, onsets)


def _on_the_beat(
    onsets_s: Floats, ends_s: Floats, tempo_bpm: float | None, metre: Metre | None
) -> tuple[Floats, Floats, float]:
    """Onsets and ends in quarter notes, and the tempo. A given tempo is followed as the singer strays from it."""
    beat = 3 / 2 if metre and metre.unit == 8 and metre.beats % 3 == 0 else 1
    stretch = tempo_bpm / beat / USUAL_BPM if tempo_bpm else 1
    pulse = find_pulse(onsets_s * stretch)
    onsets, ends = pulse.beats_at(onsets_s * stretch), pulse.beats_at(ends_s * stretch)
    if tempo_bpm:
        ratio = BEAT_RATIOS[np.abs(np.log(BEAT_RATIOS * pulse.bpm * stretch / tempo_bpm)).argmin()]
    else:
        ratio = beat if np.cos(6 * np.pi * onsets).mean() > np.cos(4 * np.pi * onsets).mean() else 1
    return onsets * ratio, ends * ratio, tempo_bpm or float(round(pulse.bpm * ratio))


def _first_barline(notes: Sequence[TimedNote], metre: Metre) -> int:
    """Long notes tend to start a bar, and so does the first."""
    step = metre.ticks // metre.beats
    onsets, ends = np.array([note[:2] for note in notes]).T
    weights = np.clip((ends - onsets) / QUARTER, 0.25, 3) * (onsets % step == 0)
    weights[0] *= 2
    stresses = np.bincount(onsets // step % metre.beats, weights, metre.beats)
    pickups = (step * np.arange(metre.beats) - onsets[0]) % metre.ticks
    return step * int((stresses * np.select([pickups == 0, pickups <= step], PICKUP_FAVOUR, 1)).argmax())
