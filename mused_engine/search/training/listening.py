"""Trains the network that tells the singer from what is behind them."""

from collections.abc import Sequence

import numpy as np
import torch

from mused_engine.arrays import Floats
from mused_engine.audio.pitch import PitchTrack
from mused_engine.networks.training import FrameNetwork, Report, fit
from mused_engine.search.hum import singer_by_rule
from mused_engine.search.training.recordings import Recording
from mused_engine.search.voice import voice_features

STEPS, BATCH, FRAMES = 700, 16, 256
# A frame is the singer's if it is this near to their pitch when alone.
SAME_SEMITONES = 0.7
# A pitch further than this from every one in its recording's labels is not the singer's.
LABELLED_SEMITONES = 2
# To lose a sung frame is this many times worse than to keep another, which the alignment can pass over.
SINGER_WEIGHT = 2.0


def trained_voice(pairs: Sequence[tuple[PitchTrack, Floats]], rng: np.random.Generator, *, report: Report) -> bytes:
    """Each pair is a track, and the singer's own pitch in each of its frames."""
    features = torch.from_numpy(np.concatenate([voice_features(track) for track, _ in pairs]))
    heard, sung = (
        np.concatenate([track.pitch for track, _ in pairs]),
        np.concatenate([own[: len(track.pitch)] for track, own in pairs]),
    )
    asked, right = torch.from_numpy(np.array([~np.isnan(heard), np.abs(heard - sung) < SAME_SEMITONES], np.float32))
    network = FrameNetwork(features.shape[1], 1, width=32, dilations=(1, 2, 4, 8, 16, 1))

    def next_loss() -> torch.Tensor:
        frames = torch.from_numpy(rng.integers(len(features) - FRAMES, size=(BATCH, 1)) + np.arange(FRAMES))
        with torch.autocast("cpu"):
            logits = network(features[frames])[..., 0]
        return torch.nn.functional.binary_cross_entropy_with_logits(
            logits.float(), right[frames], asked[frames], pos_weight=torch.tensor(SINGER_WEIGHT)
        )

    fit(network, next_loss, steps=STEPS, rate=6e-3, report=report)
    return network.saved()


def own_pitch(recording: Recording) -> Floats:
    """The singer's pitch in each frame of a recording that has nothing added, where mains hum and whines remain."""
    own = singer_by_rule(recording.track)
    if recording.labels is not None:
        own &= np.abs(recording.track.pitch[:, None] - recording.labels).min(axis=1) < LABELLED_SEMITONES
    return np.where(own, recording.track.pitch, np.nan)
