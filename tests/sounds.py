"""Made-up music of plainly different kinds, for vocabularies to learn."""

import numpy as np

from mused_engine.audio.decode import Audio

RATE = 16000
KINDS = {"flute": (600, 1, 0), "bass": (70, 4, 0), "bell": (1500, 2, 14)}
"""The lowest pitch in Hz, the number of harmonics, and the decay for each second."""


def played(kind, seed, seconds=5):
    """Random notes, a different tune for each seed."""
    (lowest_hz, harmonics, decay), rng = KINDS[kind], np.random.default_rng([seed, list(KINDS).index(kind)])
    notes = []
    while sum(map(len, notes)) < seconds * RATE:
        times, hz = np.arange(int(rng.uniform(0.15, 0.4) * RATE)) / RATE, lowest_hz * 2 ** (rng.integers(12) / 12)
        wave = sum(np.sin(2 * np.pi * hz * harmonic * times) / harmonic for harmonic in range(1, harmonics + 1))
        notes.append(wave * np.exp(-decay * times) * np.minimum(100 * times, 1))
    samples = np.concatenate(notes)[: int(seconds * RATE)]
    return Audio((0.3 * samples + rng.normal(0, 0.002, len(samples))).astype(np.float32), RATE)
