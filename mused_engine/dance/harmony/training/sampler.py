"""Voices straight to `Features.pitches`, by adding up the spectra of single notes.

It is some fifty times as fast as rendering the sound, and it can make a singer slide and waver.
"""

from collections.abc import Sequence
from functools import cache

import numba
import numpy as np
from scipy.signal import lfilter

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import PITCH_FRAME_S, STEP_PITCHES, STEPS_PER_SEMITONE, Features
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.rendering import Voice, render
from mused_engine.dance.harmony.semitones import frames_in
from mused_engine.dance.harmony.training.band import SINGERS

LEAD_FRAMES, NOTE_FRAMES = 2, 20
"""The window hears a note before it starts. A longer note holds its last spectrum."""
SAMPLED_EVERY = 3
"""Semitones. The notes between are shifted."""


def sampled(voices: Sequence[Voice], seconds: float, rng: np.random.Generator) -> Singles:
    """Out of tune, in a room and through an equaliser, each by a random amount."""
    power = np.full((frames_in(seconds), len(STEP_PITCHES)), 1e-12, np.float32)
    tuning = rng.uniform(-0.35, 0.35) * (rng.random() < 0.5)
    for voice in voices:
        if len(voice.notes):
            part = _power_of(voice, len(power), tuning, rng) * equaliser(rng, spread_db=4) ** 2
            power += part * np.float32(10 ** (voice.gain_db / 10) / (part.sum(axis=1).max() + 1e-9))
    kept = 10 ** (-6 * PITCH_FRAME_S / rng.uniform(0.2, 2.5))
    echo = lfilter(np.array([0, 1 - kept], np.float32), np.array([1, -kept], np.float32), power, axis=0)
    heard = np.sqrt(power + echo * 10 ** rng.uniform(-2, 0.1))
    heard += heard.mean() * 10 ** rng.uniform(-2.5, -0.2) * equaliser(rng, spread_db=5)
    # Partials that meet add or cancel by their phases, which spectra do not hold.
    beating = 1 + rng.uniform(0.1, 0.6) * (rng.random((len(power) + 2, len(STEP_PITCHES) + 1), np.float32) - 0.5)
    return np.asarray(heard * beating[2:, 1:] * beating[1:-1, 1:] * beating[2:, :-1], np.float32)


def equaliser(rng: np.random.Generator, *, spread_db: float) -> Singles:
    knots = np.linspace(STEP_PITCHES[0], STEP_PITCHES[-1], 12)
    gains_db = rng.normal(0, spread_db, len(knots)) + rng.normal(0, spread_db / 5) * np.arange(len(knots))
    return np.asarray(10 ** (np.interp(STEP_PITCHES, knots, gains_db - gains_db.mean()) / 20), np.float32)


def _power_of(voice: Voice, frames: int, tuning: float, rng: np.random.Generator) -> Singles:
    onsets_s, offsets_s, pitches, velocities = voice.notes.T
    nearest = pitches if voice.drums else np.clip(np.rint(pitches / SAMPLED_EVERY), 8, 34) * SAMPLED_EVERY
    used, which = np.unique(nearest.astype(int), return_inverse=True)
    spectra = np.stack([_note_power(voice.program, voice.drums, pitch) for pitch in used.tolist()])
    waver = rng.uniform(0, 0.3) if voice.program in SINGERS else 0.02
    shifts = rng.uniform(-3, 3) if voice.drums else tuning + rng.normal(0, waver / 2, len(pitches))
    notes = np.column_stack(
        [
            onsets_s / PITCH_FRAME_S,
            offsets_s / PITCH_FRAME_S,
            np.clip(pitches - nearest + shifts, -4, 4),
            rng.normal(-waver, 3 * waver, len(pitches)),
            (velocities / 100) ** 3 * rng.lognormal(0, 0.4, len(pitches)),
        ]
    )
    power = np.zeros((frames, len(STEP_PITCHES)), np.float32)
    _add_notes(power, spectra, which, notes, rng.normal(0, waver, frames), rng.uniform(0.03, 0.4))
    return power


@numba.njit(cache=True, fastmath=True)
def _add_notes(power: Singles, spectra: Singles, which: Ints, notes: Floats, bends: Floats, release: float) -> None:
    steps = power.shape[1]
    for note in range(len(notes)):
        onset, offset, semitones, scoop, gain = notes[note]
        for frame in range(max(int(onset) - 1, 0), min(int(offset) + 5, len(power))):
            age = min(max(frame - onset + LEAD_FRAMES, 0), NOTE_FRAMES - 1.001)
            level = gain * release ** max(frame - offset + 0.5, 0)
            shift = STEPS_PER_SEMITONE * (semitones + bends[frame] + scoop * 0.4 ** max(frame - onset, 0))
            for row, row_share in ((int(age), 1 - age % 1), (int(age) + 1, age % 1)):
                for by, share in ((int(shift // 1), 1 - shift % 1), (int(shift // 1) + 1, shift % 1)):
                    source = spectra[which[note], row, max(-by, 0) : steps - max(by, 0)]
                    target, weight = power[frame, max(by, 0) :], np.float32(level * row_share * share)
                    for step in range(len(source)):
                        target[step] += weight * source[step]


@cache
def _note_power(program: int, drums: bool, pitch: int) -> Singles:
    seconds = (NOTE_FRAMES + LEAD_FRAMES) * PITCH_FRAME_S
    voice = Voice.of([(LEAD_FRAMES * PITCH_FRAME_S, seconds, pitch, 90)], program, drums=drums)
    return np.square(Features(Audio(render([voice], seconds=seconds), RATE)).pitches[:NOTE_FRAMES])
