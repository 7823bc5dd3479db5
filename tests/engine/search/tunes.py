"""Random tunes."""

import numpy as np

from mused_engine.score.melody import NOTE, Melody


def melody(pitches, lengths_s):
    lengths_s = np.broadcast_to(lengths_s, len(pitches))
    notes = np.empty(len(pitches), NOTE)
    notes["onset_s"], notes["duration_s"], notes["pitch"] = np.cumsum(lengths_s) - lengths_s, lengths_s, pitches
    return Melody(notes)


def tune(seed, notes=60):
    rng = np.random.default_rng(seed)
    degrees = np.abs(np.cumsum(rng.integers(-2, 3, notes)) % 18 - 9)
    return melody(np.array([55, 57, 59, 60, 62, 64, 66, 67, 69, 71])[degrees], rng.choice([0.25, 0.5, 0.5, 1], notes))
