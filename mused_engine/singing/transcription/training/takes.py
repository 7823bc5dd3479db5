"""Singing with its notes marked, and other ways in which it might have been sung and recorded."""

from dataclasses import dataclass

import numpy as np
from scipy import signal

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.effects import mixed, produced
from mused_engine.corpus.sources import Sources, heard

HELD_OUT_EVERY = 8
SPEED_STEPS = 48


@dataclass(frozen=True, eq=False)
class Take:
    samples: Singles
    notes: Floats  # a row for each: onset and offset in seconds, and pitch


def sight_singing(sources: Sources, split: str) -> dict[str, Take]:
    """SSVD, by file."""
    rows = [row for row in sources.index("singing") if row["corpus"] == "ssvd" and row["split"] == split]
    return {row["file"]: Take(heard(row), sources.labels(row)) for row in rows}


def learned_and_held_out(sources: Sources) -> tuple[list[Take], list[Take]]:
    """The training takes. Settings are chosen on the second list, from which no model learns."""
    takes = list(sight_singing(sources, "train").values())
    held_out = takes[::HELD_OUT_EVERY]
    return [take for take in takes if take not in held_out], held_out


def transposed(take: Take, semitones: float) -> Take:
    """Played faster or slower, as on a tape."""
    steps = round(SPEED_STEPS * 2 ** (semitones / 12))
    speed = steps / SPEED_STEPS
    notes = take.notes / (speed, speed, 1) + (0, 0, 12 * np.log2(speed))
    return Take(signal.resample_poly(take.samples, SPEED_STEPS, steps).astype(np.float32), notes)


def recorded(take: Take, sources: Sources, rng: np.random.Generator) -> Take:
    """With closed lips or a poor microphone, in a room, over noise or talk: each by chance."""
    samples = take.samples
    if rng.random() < 0.25:
        order, cutoff_hz = (2, rng.uniform(300, 700)) if rng.random() < 0.5 else (8, rng.uniform(3000, 4000))
        samples = signal.sosfilt(signal.butter(order, cutoff_hz, fs=RATE, output="sos"), samples).astype(np.float32)
    if rng.random() < 0.3:
        samples = produced(samples, rng)
    chance = rng.random()
    if chance < 0.35:
        samples = mixed(samples, noise(len(samples), rng, slope=rng.uniform(0, 1.5)), below_db=rng.uniform(-2, 25))
    elif chance < 0.55:
        samples = mixed(samples, babble(len(samples), sources.speech, rng), below_db=rng.uniform(5, 25))
    elif chance < 0.62:
        samples = mixed(samples, one_of(sources.effects, rng), below_db=rng.uniform(10, 25))
    return Take(samples, take.notes)


def noise(length: int, rng: np.random.Generator, *, slope: float) -> Singles:
    """White at a slope of 0 and pink at 1, above 50 Hz."""
    size = 1 << length.bit_length()
    gains = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 50) ** (-slope / 2)
    spectrum = rng.standard_normal(2 * len(gains), np.float32).view(np.complex64) * gains.astype(np.float32)
    return np.fft.irfft(spectrum)[:length].astype(np.float32)


def babble(length: int, speech: list[Singles], rng: np.random.Generator) -> Singles:
    """Two to six people talking at once."""
    voices = [one_of(speech, rng) for _ in range(rng.integers(2, 7))]
    looped = [np.resize(np.roll(voice, rng.integers(len(voice))), length) / voice.std() for voice in voices]
    return np.asarray(np.sum(looped, axis=0), np.float32)
