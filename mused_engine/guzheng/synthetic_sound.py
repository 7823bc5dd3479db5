"""The sound of plucked strings in a room, through a phone. Each instrument and room is drawn at random."""

from collections.abc import Callable
from dataclasses import dataclass

import numba
import numpy as np
from scipy import signal

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.spectra import RATE, hertz

BLOCK = 32
"""Samples for which a string's pitch is held."""
MOST_PARTIALS = 48

Voice = Callable[[Floats, np.random.Generator], Singles]
"""Sounds one pluck, given its MIDI pitch in each block."""


@dataclass(frozen=True, eq=False)
class Strings:
    """An instrument's timbre, and a `Voice` that adds up its partials."""

    tilt: float  # partial h starts at h ** -tilt
    ring_s: float  # the time constant of middle C's fundamental
    damping: float  # how much sooner high partials die
    stiffness: float  # stretches the partials
    scrape: float  # the pick's noise
    body_db: Floats  # the soundboard's response, by semitone

    @classmethod
    def drawn(cls, rng: np.random.Generator) -> "Strings":
        body_db = np.convolve(rng.normal(0, rng.uniform(3, 10), 132), [0.3, 0.5, 0.3], "same")
        body_db -= np.maximum(rng.uniform(40, 58) - np.arange(132), 0) * rng.uniform(0, 1.3)
        tilt, ring_s, damping = rng.uniform(0.1, 1.8), rng.uniform(0.35, 1.8), 10 ** rng.uniform(-0.7, 0.4)
        return cls(tilt, ring_s, damping, 10 ** rng.uniform(-5, -3.9), 10 ** rng.uniform(-1.8, -0.2), body_db)

    def __call__(self, pitches: Floats, rng: np.random.Generator) -> Singles:
        hz = hertz(pitches)
        numbers = np.arange(1, min(MOST_PARTIALS, 0.46 * RATE // hz.max()) + 1)
        stiffness = self.stiffness * max(1, 200 / hz[0])
        ratios, count = numbers * np.sqrt(1 + stiffness * (numbers**2 - 1)), len(numbers)
        body_db = np.interp(pitches[0] + 12 * np.log2(numbers), np.arange(132), self.body_db) + rng.normal(0, 4, count)
        comb = 0.1 + np.abs(np.sin(np.pi * numbers * rng.uniform(0.06, 0.25)))
        levels = comb * numbers ** -(self.tilt + rng.normal(0, 0.2)) * 10 ** (body_db / 20)
        losses = (hz[0] / 262) ** 0.6 / self.ring_s + self.damping * (hz[0] * numbers / 1000) ** 1.3
        times_s = np.arange(len(hz))[:, None] * BLOCK / RATE
        # A string swings in two planes: one dies quickly, and the two beat.
        quick = rng.uniform(0, 2, count) * np.exp(-times_s * rng.uniform(4, 14))
        beat = rng.uniform(0, 0.5, count) * np.cos(2 * np.pi * times_s * rng.uniform(0.2, 2.5, count))
        swings = levels * np.exp(-times_s * losses * rng.lognormal(0, 0.3, count)) * (1 + quick + beat)
        swings /= np.linalg.norm(swings[0])
        swings[:, ratios * hz.max() > 0.48 * RATE] = 0
        samples = _ring(2 * np.pi * hz / RATE, ratios, swings, rng.uniform(0, 2 * np.pi, count))
        rise = int(2 ** rng.uniform(3, 8.3))
        samples[:rise] *= np.linspace(0, 1, rise)
        noise = rng.normal(0, self.scrape, min(len(samples), 1600))
        knock = signal.lfilter([0.12], [1, -1.9 * np.cos(rng.uniform(0.03, 0.15)), 0.92], noise) / 4
        ages = np.arange(len(noise))
        samples[: len(noise)] += noise * np.exp(-ages / rng.uniform(30, 160)) + knock * np.exp(-ages / 350)
        return samples


@numba.njit(cache=True, fastmath=True)
def _ring(steps: Floats, ratios: Floats, swings: Floats, phases: Floats) -> Singles:
    samples = np.zeros(len(steps) * BLOCK, np.float32)
    real, imaginary = np.cos(phases), np.sin(phases)
    for block in range(len(steps)):
        cos, sin = np.cos(steps[block] * ratios), np.sin(steps[block] * ratios)
        for sample in range(block * BLOCK, (block + 1) * BLOCK):
            total = 0.0
            for h in range(len(ratios)):
                real[h], imaginary[h] = (
                    real[h] * cos[h] - imaginary[h] * sin[h],
                    real[h] * sin[h] + imaginary[h] * cos[h],
                )
                total += swings[block, h] * real[h]
            samples[sample] = total
    return samples


def recorded(samples: Singles, rng: np.random.Generator, *, noise_db: float) -> Singles:
    """With a room's echoes, a phone's weak bass, and noise at `noise_db` against the playing."""
    reverb_s = rng.uniform(0.2, 0.9)
    times_s = np.arange(int(reverb_s * RATE)) / RATE
    room = rng.normal(size=len(times_s)) * 10 ** (-3 * times_s / reverb_s) * (times_s > 0.004)
    room *= rng.uniform(0.1, 0.7) / np.linalg.norm(room)
    room[0] = 1
    phone = signal.butter(2, [rng.uniform(50, 250), rng.uniform(4000, 7800)], "bandpass", fs=RATE, output="sos")
    heard = signal.oaconvolve(samples, signal.sosfilt(phone, room).astype(np.float32))[: len(samples)]
    noise = signal.lfilter([1], [1, -rng.uniform(0, 0.97)], rng.standard_normal(len(heard), np.float32))
    heard += noise * (heard.std() or 1) / noise.std() * 10 ** (noise_db / 20)
    return np.asarray(0.7 * heard / np.abs(heard).max(), np.float32)
