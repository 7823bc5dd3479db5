"""Takes with known onsets, for the tests, the benchmark and the demo."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.signal import butter, fftconvolve, lfilter, sosfilt

from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.singing.rhythm.onsets import BEEP_HZ

Sound = Literal["clap", "knock", "chant"]
BEEP_S = 0.03
TAIL_S = 1.0
UNEVEN_DB = 3


@dataclass(frozen=True)
class Room:
    reverberation_s: float = 0.3  # to fall by 60 dB
    reverberation_db: float = -8  # against the direct sound, as is the echo
    echo_s: float = 0.1
    echo_db: float = -np.inf
    noise_db: float = -45  # against an ordinary stroke's first 20 ms


def perform_in(
    room: Room, onsets_s: Floats, *, rng: np.random.Generator, sound: Sound = "clap", beeps_s: Floats | None = None
) -> Audio:
    """`beeps_s` are the page's clicks, which come through a distorting speaker more loudly than the strokes."""
    dry = np.zeros(round((onsets_s.max(initial=0) + TAIL_S) * RATE))
    colour_hz = rng.uniform(700, 2600)
    for onset_s, gap_s in zip(onsets_s, np.diff(onsets_s, append=np.inf), strict=True):
        if sound == "chant":
            wave, lead = _syllable(colour_hz / 9, min(0.6 * gap_s, 0.3), rng)
        else:
            wave, lead = (_clap if sound == "clap" else _knock)(colour_hz * rng.uniform(0.85, 1.15), rng), 0
        level = 10 ** (rng.normal(0, UNEVEN_DB) / 20) / np.sqrt(np.mean(wave[lead : lead + RATE // 50] ** 2))
        _add(dry, level * wave, round(onset_s * RATE) - lead)
    times_s = _times_s(BEEP_S)
    beep = 6 * np.tanh(np.sin(2 * np.pi * BEEP_HZ * times_s) * np.hanning(len(times_s)) / 2)
    for beep_s in () if beeps_s is None else beeps_s:
        _add(dry, beep, round(beep_s * RATE))
    noise = lfilter([1], [1, -rng.uniform(0, 0.95)], rng.normal(size=len(dry)))
    wet = fftconvolve(dry, _response(room, rng))[: len(dry)] + noise / noise.std() * 10 ** (room.noise_db / 20)
    return Audio((0.7 * wet / np.abs(wet).max()).astype(np.float32), RATE)


def _times_s(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _add(track: Floats, wave: Floats, start: int) -> None:
    place = track[max(start, 0) : start + len(wave)]
    place += wave[max(-start, 0) :][: len(place)]


def _clap(colour_hz: float, rng: np.random.Generator) -> Floats:
    """A burst of noise, coloured by the hollow of the hands."""
    times_s = _times_s(0.06)
    burst = rng.normal(size=len(times_s)) * np.exp(-times_s / rng.uniform(0.003, 0.009))
    hollow = butter(1, [colour_hz / 1.4, colour_hz * 1.4], "bandpass", fs=RATE, output="sos")
    return np.asarray(sosfilt(hollow, burst) + 0.1 * burst)


def _knock(colour_hz: float, rng: np.random.Generator) -> Floats:
    times_s = _times_s(0.15)
    modes = sum(np.sin(2 * np.pi * colour_hz / 5 * ratio * times_s) / ratio for ratio in (1, 2.3, 3.9, 5.2))
    return np.asarray(modes * np.exp(-times_s / 0.018) + 0.3 * rng.normal(size=len(times_s)) * np.exp(-times_s / 0.003))


def _syllable(pitch_hz: float, length_s: float, rng: np.random.Generator) -> tuple[Floats, int]:
    """A "ta", and how many of its samples come before the vowel."""
    times_s = _times_s(length_s)
    phase = 2 * np.pi * pitch_hz * (times_s - 0.2 * times_s**2)
    vowel = sum(np.sin(number * phase) / (1 + abs(number * pitch_hz - 800) / 300) for number in range(1, 14))
    consonant = 0.3 * rng.normal(size=round(rng.uniform(0.015, 0.05) * RATE))
    envelope = np.clip(np.minimum(times_s / 0.015, (length_s - times_s) / 0.03), 0, 1)
    return np.concatenate([consonant * np.linspace(1, 0.2, len(consonant)), vowel * envelope]), len(consonant)


def _response(room: Room, rng: np.random.Generator) -> Floats:
    times_s = _times_s(max(room.reverberation_s, room.echo_s + 0.01))
    tail = rng.normal(size=len(times_s)) * 10 ** (-3 * times_s / room.reverberation_s) * (times_s > 0.004)
    response = tail * 10 ** (room.reverberation_db / 20) / np.linalg.norm(tail)
    response[0] = 1
    response[round(room.echo_s * RATE)] += 10 ** (room.echo_db / 20)
    return np.asarray(response)
