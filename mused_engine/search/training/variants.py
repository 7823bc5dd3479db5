"""Real hums made harder: shorter, begun elsewhere, and sung worse."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d

from mused_engine.arrays import Floats
from mused_engine.audio.pitch import FRAME_S, PitchTrack

EXCERPT_S = (4, 10)
# This share of excerpts begins where the singer took a breath, as most people's queries do, and the rest anywhere.
AT_BREATH_SHARE, BREATH_FRAMES = 0.4, 8
# Poor singers narrow their intervals, and miss each note by up to about this much.
INTERVAL_SCALES = (0.65, 1.1)
MOST_MISS_SEMITONES, MISS_FRAMES = 0.7, 12
# The deviation of the log tempo, and the frames over which it changes.
MOST_RUBATO, RUBATO_FRAMES = 0.2, 25
SPEED_SPREAD = 0.12


def excerpt(track: PitchTrack, rng: np.random.Generator) -> PitchTrack:
    voiced = np.flatnonzero(~np.isnan(track.pitch))
    starts = voiced[voiced <= max(voiced[-1] - EXCERPT_S[0] / FRAME_S, voiced[0])]
    if rng.random() < AT_BREATH_SHARE:
        starts = starts[np.diff(starts, prepend=-np.inf) > BREATH_FRAMES]
    frames = slice(start := rng.choice(starts), start + round(rng.uniform(*EXCERPT_S) / FRAME_S))
    return PitchTrack(track.pitch[frames], track.confidence[frames], track.loudness_db[frames])


def sung_worse(track: PitchTrack, rng: np.random.Generator) -> PitchTrack:
    count, middle = len(track.pitch), np.nanmedian(track.pitch)
    misses = rng.uniform(0, MOST_MISS_SEMITONES) * _wandering(count, MISS_FRAMES, rng)
    pitch = middle + (track.pitch - middle) * rng.uniform(*INTERVAL_SCALES) + misses
    rubato = rng.uniform(0, MOST_RUBATO) * _wandering(count, RUBATO_FRAMES, rng)
    times = np.cumsum(np.exp(rng.normal(0, SPEED_SPREAD) + rubato))
    frames = np.searchsorted(times, np.arange(times[-1]))
    return PitchTrack(pitch[frames], track.confidence[frames], track.loudness_db[frames])


def _wandering(count: int, frames: int, rng: np.random.Generator) -> Floats:
    """Smooth noise of unit deviation."""
    return np.asarray(gaussian_filter1d(rng.standard_normal(count), frames) * np.sqrt(2 * np.sqrt(np.pi) * frames))


def variants(alone: PitchTrack, accompanied: Sequence[PitchTrack], rng: np.random.Generator) -> list[PitchTrack]:
    """Of one hum, given it alone and with two different sounds behind it."""
    whole, part = (accompanied[each] for each in rng.permutation(2))
    tracks = [alone, whole, excerpt(part, rng), excerpt(alone, rng), sung_worse(excerpt(alone, rng), rng)]
    if len(alone.pitch) * FRAME_S > EXCERPT_S[1]:  # A long hum has more parts to learn from.
        tracks += [sung_worse(alone, rng), sung_worse(excerpt(alone, rng), rng)]
    return tracks
