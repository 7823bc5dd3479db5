"""Made-up humming. It has no consonants, so a slurred note shows only in the pitch and a repeated one in the level."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from mused_engine.arrays import Floats
from mused_engine.audio.spectra import RATE, hertz
from mused_engine.singing.synthetic import synthesise_voice
from mused_engine.singing.transcription.training.takes import Take

SECONDS = 12
CONTROL_RATE = 500
INTERVALS = np.array([0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 7, 9, 12])
CYCLE = np.linspace(0, 2 * np.pi, 2048, endpoint=False)


def made_up_hum(rng: np.random.Generator) -> Take:
    notes = _tune(rng)
    onsets_s, offsets_s, pitches = notes.T
    if rng.random() < 0.15:
        return Take(synthesise_voice(onsets_s, offsets_s - onsets_s, pitches, seconds=SECONDS, rng=rng).samples, notes)
    times_s = np.arange(SECONDS * CONTROL_RATE) / CONTROL_RATE
    sample_times_s = np.arange(SECONDS * RATE) / RATE
    hz = hertz(_contour(notes, times_s, rng))
    cycles = np.interp(sample_times_s, times_s, hz / RATE).cumsum()
    voice = _one_cycle(hz.max(), rng)[(cycles * len(CYCLE)).astype(np.int64) % len(CYCLE)]
    voice += rng.standard_normal(len(voice)) * 10 ** rng.uniform(-3.5, -1.2)
    samples = voice * np.interp(sample_times_s, times_s, _envelope(notes, times_s, rng))
    return Take((samples + rng.standard_normal(len(voice)) * 10 ** rng.uniform(-5, -2)).astype(np.float32), notes)


def _tune(rng: np.random.Generator) -> Floats:
    beat_s, centre, slurred_share = rng.uniform(0.28, 0.8), rng.uniform(44, 76), rng.uniform(-0.2, 1.3)
    notes, time_s, pitch = [], rng.choice([0, rng.uniform(0, 1.5)]), centre
    while time_s < SECONDS - 0.2:
        length_s = beat_s * rng.choice([0.5, 0.5, 0.5, 1, 1, 1, 1, 1.5, 2, 4]) * rng.uniform(0.9, 1.1)
        gap_s = 0 if rng.random() < slurred_share else min(rng.uniform(0.02, 0.15), length_s / 3)
        notes.append((time_s, min(time_s + length_s - gap_s, SECONDS), pitch + rng.normal(0, 0.1)))
        time_s += length_s + (rng.random() < 0.1) * rng.uniform(0.2, 1.2)
        pitch += rng.choice(INTERVALS) * np.sign(centre - pitch + rng.normal(0, 3))
    return np.array(notes)


def _contour(notes: Floats, times_s: Floats, rng: np.random.Generator) -> Floats:
    """With glides, scoops, vibrato and waver, from a machine's none to an unsteady singer's."""
    onsets_s, offsets_s, pitches = notes.T
    note = np.searchsorted((offsets_s[:-1] + onsets_s[1:]) / 2, times_s)
    since_s, freedom = np.maximum(times_s - onsets_s[note], 0), rng.uniform(-0.2, 1.2) ** 2
    scoops = rng.normal(-0.6, 0.9, len(notes))[note] * np.exp(-since_s / rng.uniform(0.02, 0.07))
    swing = np.sin(2 * np.pi * rng.uniform(4.5, 7) * times_s) * np.minimum(since_s / rng.uniform(0.01, 0.5), 1)
    pitch = pitches[note] + freedom * (scoops + 0.15 * _wander(len(times_s), rng)) + rng.random() ** 3 * swing
    return np.asarray(gaussian_filter1d(pitch, CONTROL_RATE * rng.uniform(0.002, 0.03)))


def _envelope(notes: Floats, times_s: Floats, rng: np.random.Generator) -> Floats:
    onsets_s, offsets_s, pitches = notes.T
    note = np.maximum(np.searchsorted(onsets_s, times_s, side="right") - 1, 0)
    since_s = times_s - onsets_s[note]
    levels_db = rng.normal(0, rng.uniform(0, 3), len(notes))[note] - np.clip(since_s, 0, 1.5) * rng.uniform(-2, 8)
    levels_db += rng.uniform(0, 1.2) * _wander(len(times_s), rng)
    repeated = np.abs(np.diff(pitches, prepend=0)) < 0.6
    dips_db = np.where(repeated, rng.uniform(7, 20, len(notes)), rng.uniform(-8, 10, len(notes)).clip(0))
    for onset_s, dip_db in zip(onsets_s, dips_db, strict=True):
        levels_db -= dip_db * np.exp(-np.minimum(((times_s - onset_s + 0.02) / rng.uniform(0.015, 0.04)) ** 2, 30))
    sounding = (since_s >= 0) & (times_s < offsets_s[note])
    return np.asarray(gaussian_filter1d(sounding * 10 ** (levels_db / 20), CONTROL_RATE * rng.uniform(0.002, 0.012)))


def _wander(length: int, rng: np.random.Generator) -> Floats:
    slow = gaussian_filter1d(rng.standard_normal(length), CONTROL_RATE * 0.04)
    return np.asarray(slow / slow.std())


def _one_cycle(highest_hz: float, rng: np.random.Generator) -> Floats:
    numbers = np.arange(1, max(min(RATE / 2 // highest_hz, int(rng.integers(1, 40))), 1) + 1)
    levels = numbers ** -rng.uniform(0.7, 3) * rng.lognormal(0, 0.5, len(numbers))
    return np.asarray(levels @ np.sin(numbers[:, None] * CYCLE) / np.linalg.norm(levels))
