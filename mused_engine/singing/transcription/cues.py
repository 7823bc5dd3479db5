"""What the network hears: the spectrum, the pitch, and how each changes, for every frame of a pitch track."""

from functools import cache

import numpy as np
from scipy.ndimage import maximum_filter1d
from swift_f0.core import HOP

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.features import MEL_CENTRES_HZ, triangles
from mused_engine.audio.pitch import PitchTrack
from mused_engine.audio.spectra import magnitudes, padded

HIGHEST_HZ = 1200
"""Of the pitch track: a little above a soprano's top C."""
WINDOW = 512
BANDS = len(MEL_CENTRES_HZ)
"""The first cues are the level of each band, and the next as many are its change."""
NEARBY_FRAMES = 375
"""Levels count from the loudest moment within three seconds, since singers move about."""
QUIETEST_SHARE = 0.05
"""Of the take's loudest moment. A long pause is not raised beyond this."""
FLOOR_SHARE = 1e-3
PITCH_LAGS = (-8, -4, -2, -1, 1, 2, 4, 8)


def cues_of(samples: Singles, track: PitchTrack) -> Singles:
    chunks = magnitudes(padded(samples), window=WINDOW, size=WINDOW, hop=HOP)
    bands = np.concatenate([chunk @ _filters() for chunk in chunks])[: len(track.pitch)]
    total = np.linalg.norm(bands, axis=1)
    nearby = np.maximum(maximum_filter1d(total, NEARBY_FRAMES), QUIETEST_SHARE * total.max() + 1e-9)
    levels = np.log(bands / nearby[:, None] + FLOOR_SHARE)
    level = np.log(total / nearby + FLOOR_SHARE)
    changes = np.diff(levels, axis=0, prepend=levels[:1])
    others = [level + 1, 4 * np.diff(level, prepend=level[0]), 2 * track.confidence - 1, *_pitch_cues(track.pitch)]
    return np.column_stack([levels / 2 + 2, changes, *others]).astype(np.float32)


def _pitch_cues(pitch: Floats) -> list[Floats]:
    """The pitch is held through gaps, so that a step shows across a consonant."""
    frames, voiced = np.arange(len(pitch)), ~np.isnan(pitch)
    held = np.nan_to_num(pitch[np.maximum.accumulate(np.where(voiced, frames, voiced.argmax()))], nan=60)
    steps = [held.take(frames + lag, mode="clip") - held for lag in PITCH_LAGS]
    return [voiced * 2.0 - 1, (held - 60) / 12, *(np.arcsinh(2 * step.clip(-5, 5)) for step in steps)]


@cache
def _filters() -> Singles:
    return triangles(MEL_CENTRES_HZ, size=WINDOW)
