"""A track as a sequence of beats, each described so that a repeat looks like what it repeats."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mused_engine.arrays import Bools, Floats, Singles
from mused_engine.audio.features import PITCH_FRAME_S
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.harmony.names import pitch_class
from mused_engine.dance.harmony.semitones import Semitones

FREE_STEP_S = 0.6
"""Stands in for the beat where there is none."""
TREBLE = slice(36, 66)
"""From middle C, where tunes lie."""
BANDS = 7


@dataclass(frozen=True, eq=False)
class Steps:
    edges_s: Floats  # one more than there are steps, from 0 to the end
    on_beat: Bools
    on_downbeat: Bools
    views: tuple[Singles, ...]  # the notes held, the tune's attacks, the chord and the timbre: unit vectors
    levels: Singles  # loudness and attack by register, against the track's own

    def __len__(self) -> int:
        return len(self.on_beat)

    @classmethod
    def of(cls, semitones: Semitones, rhythm: Rhythm, chords: Sequence[Span]) -> "Steps":
        edges_s = _edges_s(rhythm.beats_s, semitones.duration_s)
        halves_s = np.interp(np.arange(2 * len(edges_s) - 1) / 2, np.arange(len(edges_s)), edges_s)
        strengths = semitones.strengths()
        held = np.maximum(strengths[..., 0] - 0.5 * strengths[..., 1], 0)
        rises = np.maximum(np.diff(held, axis=0, prepend=0 * held[:1]), 0)
        loudness = np.log(_bands(semitones.on) + 1e-3 * semitones.on.max() + 1e-9)
        levels = _means(np.hstack([loudness, 10 * _bands(rises), 3 * _bands(strengths[..., 1])]), edges_s)
        halves = (_means(frames, halves_s).reshape(len(levels), -1) for frames in (held**2, rises[:, TREBLE] ** 2))
        views = (*halves, _chord_tones(chords, halves_s[1::2]), levels)
        on_beat, on_downbeat = (np.isin(edges_s[:-1], times_s) for times_s in (rhythm.beats_s, rhythm.downbeats_s))
        relative = np.asarray(levels - np.median(levels, axis=0), np.float32)
        return cls(edges_s, on_beat, on_downbeat, tuple(map(_unit, views)), relative)


def _edges_s(beats_s: Sequence[float], duration_s: float) -> Floats:
    """The beats, with the gaps between them and at both ends filled at the same pace."""
    step_s = max(float(np.median(np.diff(beats_s))), PITCH_FRAME_S) if len(beats_s) > 1 else FREE_STEP_S
    known_s = [0, *(beat_s for beat_s in beats_s if 0 < beat_s < duration_s), duration_s]
    edges_s = []
    for start_s, end_s in pairwise(known_s):
        count = max(int((end_s - start_s) / step_s + 0.2), 1)
        edges_s += [start_s + (end_s - start_s) * part / count for part in range(count)]
    return np.array([*edges_s, duration_s], np.float64)


def _means(frames: Singles, edges_s: Floats) -> Singles:
    """Between each two edges, which may fall within a frame. They are set early, since a window hears ahead."""
    totals = np.vstack([np.zeros_like(frames[:1]), frames]).cumsum(axis=0, dtype=np.float64)
    places = np.minimum(edges_s / PITCH_FRAME_S, len(frames) - 1e-6)
    whole = places.astype(int)
    sums = np.diff(totals[whole] + (places - whole)[:, None] * frames[whole], axis=0)
    return np.asarray(sums / np.maximum(np.diff(places), 1e-3)[:, None], np.float32)


def _bands(frames: Singles) -> Singles:
    return np.asarray(frames.reshape(len(frames), BANDS, -1).mean(axis=-1))


def _chord_tones(chords: Sequence[Span], times_s: Floats) -> Singles:
    tones = np.zeros((len(times_s), 12), np.float32)
    for chord in chords:
        if ":" in chord.label:
            triad = pitch_class(chord.label) + np.array([0, 4 if ":maj" in chord.label else 3, 7])
            tones[slice(*times_s.searchsorted((chord.start_s, chord.end_s))), triad % 12] = (2, 1, 1)
    return tones


def _unit(vectors: Singles) -> Singles:
    """Without what all steps share. A step that hardly differs from the rest stays short."""
    centred = vectors - vectors.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 0.01))
