"""Sung notes as a score. The web process imports this, so it loads no model."""

from collections.abc import Sequence

import msgspec
import numpy as np

from mused_engine.dance.elements import MelodyNote
from mused_engine.score.model import QUARTER, Metre, Score, Tempo
from mused_engine.score.quantise import grid, notate
from mused_engine.score.quantise.beat import find_bar, find_pulse
from mused_engine.score.quantise.timed import TimedNote, TimedPart, TimedPiece
from mused_engine.score.top_line import Floats
from mused_engine.singing.transcription.intonation import intended_pitches

USUAL_BPM = 97
"""The tempo that the beat finder favours."""
BEAT_RATIOS = np.array([1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 3 / 2, 2, 3, 4])
"""Other ways to count the same pulse."""
BREATH_S = 0.45
"""A shorter silence is a consonant or a breath, and belongs to the note before it."""
BREATH_SHARE = 0.35
"""So does one that takes less than this share of the time from that note's onset to the next."""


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
    onsets, ends, tempo_bpm = _on_the_beat(onsets_s, _held_on(onsets_s, offsets_s), tempo_bpm, metre)
    ticks = np.rint(np.maximum([onsets, ends], 0) * QUARTER).astype(np.int64)
    timed = grid.snap([TimedNote(*row) for row in zip(*ticks.tolist(), pitches.tolist(), strict=True)], 0)
    metre = metre or Metre(find_bar(onsets, ends - onsets)[0], 4)
    first = timed[0].onset
    barline = _first_barline(timed, metre) if pickup_beats is None else first + round(pickup_beats * QUARTER)
    pickup = (barline - first) % metre.ticks
    timed = [note._replace(onset=note.onset - first, end=note.end - first) for note in timed]
    # A first bar of another metre, cut short by the next, is how a timed piece states a pickup.
    metres = {0: Metre(2 * metre.beats, metre.unit)} | {pickup: metre}
    # A lone C major would be taken for a sequencer's default, so the key is followed by one that never begins.
    keys = {} if key is None else {0: key, timed[-1].end + 2 * metre.ticks: 1}
    return notate(TimedPiece([TimedPart(timed)], (Tempo(0, tempo_bpm),), 1, metres, keys))


def setting_of(score: Score) -> Setting:
    """What `score_of` was given or estimated, for a score of at least one note."""
    bar = score.bars[0]
    return Setting(bar.fifths, score.tempos[0].bpm, bar.metre, bar.duration % bar.metre.ticks / QUARTER)


def _held_on(onsets_s: Floats, offsets_s: Floats) -> Floats:
    """When each note ends as it would be written."""
    next_s = np.append(onsets_s[1:], offsets_s[-1])
    return np.where(next_s - offsets_s < np.maximum(BREATH_S, BREATH_SHARE * (next_s - onsets_s)), next_s, offsets_s)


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
    return step * int(np.bincount(onsets // step % metre.beats, weights, metre.beats).argmax())
