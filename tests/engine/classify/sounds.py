"""Three kinds of sound that any method should tell apart."""

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.classify.description import describe

RATE = 16000
KINDS = ("clicks", "hiss", "tone")


def sound(kind, seed=0, seconds=3):
    rng = np.random.default_rng(seed)
    times_s = np.arange(round(seconds * RATE)) / RATE
    noise = rng.normal(0, 0.1, len(times_s))
    samples = {
        "clicks": 3 * noise * np.exp(-(times_s % rng.uniform(0.3, 0.6)) / 0.02),
        "hiss": noise,
        "tone": sum(np.sin(2 * np.pi * hertz * times_s) for hertz in rng.uniform(200, 400) * np.arange(1, 4)) / 6,
    }[kind]
    return Audio((samples + 0.01 * noise).astype(np.float32), RATE)


def described(kind, seed=0, seconds=3, encoder=None):
    return describe(Features(sound(kind, seed, seconds)), encoder)
