"""A score as sound, so that it can be played and analysed like any track."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.spectra import RATE
from mused_engine.errors import InputError
from mused_engine.score.model import QUARTER, Score
from mused_engine.score.playback.expression import sounding_notes
from mused_engine.score.playing import Performance, perform


class Timbre(NamedTuple):
    partials: tuple[float, ...]
    attack_s: float
    ring_s: float  # the time constant of middle C's fundamental; higher notes and partials die sooner
    release_s: float


TIMBRES = {
    "piano": Timbre((1, 0.55, 0.3, 0.2, 0.12, 0.07, 0.03, 0.02), 0.004, 1.1, 0.08),
    "guzheng": Timbre((1, 0.8, 0.6, 0.3, 0.3, 0.2, 0.12, 0.1), 0.002, 0.8, 0.3),
    "voice": Timbre((0.8, 0.3, 0.2, 0.06, 0.03), 0.02, 4.0, 0.06),
}
LONGEST_NOTE_S = 8
TUNING_STEPS = 10
"""In a semitone. Each pitch is synthesised once, so this bounds the work."""
STROKE_S, STROKE_LEVEL = 0.06, 0.4
PEAK = 0.8
MIDDLE_C_HZ = 261.626


def sound_of(score: Score) -> Audio:
    """At the times of `perform(score).seconds`, with dynamics and ornaments."""
    performance = perform(score)
    duration_s = float(performance.seconds(performance.duration))
    if duration_s > MAX_TAKE_S:
        minutes = MAX_TAKE_S // 60
        raise InputError("score_too_long", f"This score plays for more than {minutes} minutes.", minutes=minutes)
    samples = np.zeros(round(duration_s * RATE), np.float32)
    _add_notes(samples, score, performance)
    _add_strokes(samples, score, performance)
    if not samples.any():
        raise InputError("score_silent", "This score has no notes to play.")
    samples *= PEAK / max(samples.max(), -samples.min())
    return Audio(samples, RATE)


def _add_notes(samples: Singles, score: Score, performance: Performance) -> None:
    by_tone = defaultdict(list)
    for part, notes in zip(score.parts, sounding_notes(score, performance), strict=True):
        for note in notes:
            by_tone[part.instrument, round(note.pitch * TUNING_STEPS)].append(note)
    for (instrument, steps), same in by_tone.items():
        timbre = TIMBRES[instrument]
        ticks = QUARTER * np.array([(note.onset_beats, note.onset_beats + note.beats) for note in same])
        starts, ends = np.rint(performance.seconds(ticks) * RATE).astype(np.int64).T
        lengths = np.minimum(ends - starts, LONGEST_NOTE_S * RATE)
        release = np.linspace(1, 0, round(timbre.release_s * RATE), dtype=np.float32) ** 2
        tone = _tone(steps / TUNING_STEPS, timbre, lengths.max() + len(release))
        for note, start, length in zip(same, starts.tolist(), lengths.tolist(), strict=True):
            sound = note.loudness * tone[: length + len(release)]
            sound[length:] *= release
            _add(samples, sound, start)


def _tone(pitch: float, timbre: Timbre, length: int) -> Singles:
    times_s = np.arange(length, dtype=np.float32) / RATE
    tone = np.zeros(length, np.float32)
    for number, level in enumerate(timbre.partials, 1):
        if (ratio := number * 2 ** ((pitch - 60) / 12)) < RATE / 2 / MIDDLE_C_HZ:
            fading = np.exp(-times_s * (ratio**0.5 / timbre.ring_s))
            tone += level * fading * np.sin(times_s * (2 * np.pi * MIDDLE_C_HZ * ratio))
    tone *= np.minimum(times_s / timbre.attack_s, 1)
    return tone


def _add_strokes(samples: Singles, score: Score, performance: Performance) -> None:
    """A score does not say which drum was struck, so all make the same tap."""
    onsets = [bar.onset for bar in score.bars]
    by_position = defaultdict(set)
    for note in (note for part in score.parts for line in part.lines for note in line.notes if note.unpitched):
        position = bisect_right(onsets, note.onset)
        by_position[position].add(note.onset - onsets[position - 1])
    ticks = [bar.onset + tick for bar in performance.bars for tick in by_position[bar.position]]
    noise = np.random.default_rng(0).uniform(-STROKE_LEVEL, STROKE_LEVEL, round(STROKE_S * RATE))
    stroke = (np.convolve(noise, [0.5, 1, 0.5], "same") * np.logspace(0, -3, len(noise))).astype(np.float32)
    for start in np.unique(np.rint(performance.seconds(ticks) * RATE).astype(np.int64)).tolist():
        _add(samples, stroke, start)


def _add(samples: Singles, sound: Singles, start: int) -> None:
    room = samples[start : start + len(sound)]
    room += sound[: len(room)]
