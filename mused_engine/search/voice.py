"""Which frames of a pitch track are the singer's. The tracker also follows whatever sounds while they breathe."""

from dataclasses import replace

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.pitch import PitchTrack
from mused_engine.networks.running import Network

# The singer's level is that of the loud frames, and their register is where most of the loudness lies.
LOUD_PERCENTILE = 85
# The widths, in semitones, at which a frame is told how much of the recording is near its pitch.
REGISTER_WIDTHS = (0.15, 1.0, 4.0)
BINS_PER_SEMITONE = 10


def singer_alone(track: PitchTrack, network: Network) -> PitchTrack:
    """The track, unvoiced wherever it follows something else."""
    if np.isnan(track.pitch).all():
        return track
    return replace(track, pitch=np.where(network(voice_features(track))[:, 0] > 0, track.pitch, np.nan))


def voice_features(track: PitchTrack) -> Singles:
    """(frames, features) of a track with some pitch in it. None depends on its key or its level."""
    voiced = ~np.isnan(track.pitch)
    frames = np.flatnonzero(voiced)
    level_db = track.loudness_db - np.percentile(track.loudness_db[voiced], LOUD_PERCENTILE)
    held = track.pitch[frames[np.maximum(np.cumsum(voiced) - 1, 0)]]
    weights = voiced * 10 ** (np.minimum(level_db, 0) / 20)
    height = voiced * (held - np.percentile(held, 50, weights=weights, method="inverted_cdf"))
    rise = np.diff(held, prepend=held[0])
    bins = np.rint((held - held.min()) * BINS_PER_SEMITONE).astype(int)
    shares = np.bincount(bins, weights) / weights.sum()
    apart = (np.arange(len(shares))[:, None] - np.arange(len(shares))) / BINS_PER_SEMITONE
    company = [(shares @ (np.abs(apart) <= width))[bins] for width in REGISTER_WIDTHS]
    floor_db = np.percentile(level_db, 3)
    features = (
        voiced,
        2 * track.confidence - 1,
        np.tanh(level_db / 20) * 2 + 1,
        np.tanh(np.diff(level_db, prepend=level_db[0]) / 3),
        np.tanh((level_db - floor_db) / 20),
        np.full(len(held), np.tanh(floor_db / 30)),
        np.tanh(height / 12) * 2,
        np.tanh(np.abs(height) / 12) * 2,
        np.tanh(rise * 3),
        np.tanh(rise / 6),
        voiced * np.log(np.abs(rise) + 0.01) / 2,
        *(voiced * np.sqrt(np.array(company))),
    )
    return np.array(features, np.float32).T
