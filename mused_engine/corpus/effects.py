"""What rooms, mixing desks and microphones do to music, drawn at random. None of it moves a note in time."""

import numpy as np
from scipy import fft
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.spectra import RATE


def produced(samples: Singles, rng: np.random.Generator) -> Singles:
    """Dry music as a recording might hold it, with its peak at 1."""
    if rng.random() < 0.85:
        samples = filtered(samples, _room(rng))
    if rng.random() < 0.5:
        samples = compressed(samples, strength=rng.uniform(0.2, 0.8))
    if rng.random() < 0.25:
        samples = distorted(samples, drive=rng.uniform(0.1, 0.8))
    if rng.random() < 0.6:
        hiss = filtered(rng.standard_normal(len(samples), np.float32), _equaliser(rng, spread_db=10))
        samples = mixed(samples, hiss, below_db=rng.uniform(18, 55))
    return np.asarray(samples / max(np.abs(samples).max(), 1e-9), np.float32)


def mixed(samples: Singles, other: Singles, *, below_db: float) -> Singles:
    """With `other`, looped or cut to fit, this much weaker in power."""
    other = np.resize(other, len(samples))
    return np.asarray(samples + other * (_rms(samples) / _rms(other) * 10 ** (-below_db / 20)), np.float32)


def filtered(samples: Singles, response: Singles) -> Singles:
    size = fft.next_fast_len(len(samples) + len(response), real=True)
    return np.asarray(fft.irfft(fft.rfft(samples, size) * fft.rfft(response, size), size)[: len(samples)])


def compressed(samples: Singles, *, strength: float) -> Singles:
    """At strength 1 every passage is about as loud as any other."""
    power = np.abs(uniform_filter1d(np.square(samples / _rms(samples)), RATE // 10))
    return np.asarray(samples * (power + 0.03) ** (-strength / 2), np.float32)


def distorted(samples: Singles, *, drive: float) -> Singles:
    """Saturated: gently at a drive of 0.3, like a fuzz box at 5."""
    return np.asarray(np.tanh(samples * (drive / _rms(samples))) * _rms(samples), np.float32)


def _room(rng: np.random.Generator) -> Singles:
    """The direct sound and a tail that loses 60 dB, through an equaliser."""
    length = round(rng.uniform(0.2, 2.2) * RATE)
    tail = rng.standard_normal(length) * np.logspace(0, -3, length)
    tail[: rng.integers(RATE // 200, RATE // 30)] = 0
    tail *= 10 ** (rng.uniform(-20, 1) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return filtered(tail.astype(np.float32), _equaliser(rng, spread_db=4))


def _equaliser(rng: np.random.Generator, *, spread_db: float) -> Singles:
    """A random gain for each octave, with minimum phase so that it adds no delay."""
    size, octaves_hz = 1024, 62.5 * 2.0 ** np.arange(8)
    gains_db = rng.normal(0, spread_db, len(octaves_hz)) + rng.normal(0, spread_db / 4) * np.arange(len(octaves_hz))
    cepstrum = fft.irfft(np.interp(fft.rfftfreq(size, 1 / RATE), octaves_hz, gains_db) * np.log(10) / 20)
    cepstrum[1 : size // 2] *= 2
    cepstrum[size // 2 + 1 :] = 0
    return np.asarray(fft.irfft(np.exp(fft.rfft(cepstrum))), np.float32)


def _rms(samples: Singles) -> float:
    return max(float(np.sqrt(np.mean(np.square(samples)))), 1e-9)
