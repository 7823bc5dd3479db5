"""Synthetic playback, as it would leak from a loudspeaker into the microphone."""

import numpy as np
from scipy.signal import fftconvolve

from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE

PARTIALS = (1.0, 0.6, 0.35, 0.2, 0.1, 0.06, 0.03)
TIMBRES = {
    # seconds to decay, stiffness of the string, vibrato in semitones
    "piano": (0.9, 2e-4, 0.0),
    "guzheng": (0.4, 5e-5, 0.0),
    "plain voice": (np.inf, 0.0, 0.0),
    "vibrato voice": (np.inf, 0.0, 0.2),
}
RELEASE_S = 0.1
ROOM_S = 0.4


def play(onsets_s: Floats, durations_s: Floats, pitches: Floats, timbre: str, *, seconds: float) -> Floats:
    decay_s, stiffness, vibrato = TIMBRES[timbre]
    samples = np.zeros(round(seconds * RATE))
    for onset_s, duration_s, pitch in zip(onsets_s, durations_s, pitches, strict=True):
        room = samples[round(onset_s * RATE) :][: round((duration_s + RELEASE_S) * RATE)]
        times_s = np.arange(len(room)) / RATE
        cycles = np.cumsum(440 * 2 ** ((pitch - 69 + vibrato * np.sin(2 * np.pi * 5.2 * times_s)) / 12)) / RATE
        envelope = np.minimum(times_s / 0.008, 1) * np.exp(-np.maximum(times_s - duration_s, 0) * 5 / RELEASE_S)
        for number, level in enumerate(PARTIALS, 1):
            wave = np.sin(2 * np.pi * number * np.sqrt(1 + stiffness * number**2) * cycles)
            room += level * envelope * np.exp(-times_s * np.sqrt(number) / decay_s) * wave
    return samples


def accompany(onsets_s: Floats, pitches: Floats, timbre: str, *, seconds: float) -> Floats:
    """The tune, over an open fifth that changes on every other note."""
    durations_s = np.diff(onsets_s, append=onsets_s[-1] + 1)
    chords = onsets_s[::2], np.diff(onsets_s[::2], append=onsets_s[-1] + 1)
    below = sum(play(*chords, pitches[::2] - drop, timbre, seconds=seconds) for drop in (5, 12))
    return play(onsets_s, durations_s, pitches, timbre, seconds=seconds) + 0.5 * below


def clicks(*, seconds: float, hertz: float = 1000, bpm: float = 100) -> Floats:
    since_s = np.arange(round(seconds * RATE)) / RATE % (60 / bpm)
    return np.asarray(np.sin(2 * np.pi * hertz * since_s) * np.exp(-since_s / 0.02))


def in_room(samples: Floats, rng: np.random.Generator) -> Audio:
    """With an echo 6 dB under the direct sound, and hiss."""
    tail = rng.normal(size=round(ROOM_S * RATE)) * np.logspace(0, -3, round(ROOM_S * RATE))
    heard = samples + fftconvolve(samples, 0.5 * tail / np.linalg.norm(tail))[: len(samples)]
    return Audio((0.3 * heard / np.abs(heard).max() + rng.normal(0, 5e-4, len(heard))).astype(np.float32), RATE)
