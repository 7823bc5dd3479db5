"""What each moment of a track says about its chord, its key and its leading tone.

The network asks of each pitch class whether it is the root, the tonic or the leading tone. The twelve share their
weights, so what it learns in one key it knows in all.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.dance.harmony.names import QUALITIES
from mused_engine.dance.harmony.semitones import Semitones
from mused_engine.networks.running import Network, shipped

WEIGHTS = Path(__file__).with_name("weights") / "harmony.safetensors"
NO_LEAD = 12
CHORDS, LEAD, KEYS, NOTHING = slice(0, len(QUALITIES)), slice(3, 4), slice(4, 6), slice(6, 8)
"""The network's outputs for each pitch class. The last two are its votes for no chord and for no leading tone."""
PROFILE_FRAMES = 200
BASS_OCTAVES = 2
SILENT = 0.02
"""A strength about 50 dB under the sound nearby."""
CERTAIN = 20


@dataclass(frozen=True, eq=False)
class Heard:
    """Log odds."""

    chords: Singles  # frames x (NO_CHORD + 1)
    lead: Singles  # frames x (NO_LEAD + 1): the pitch class of the leading line
    keys: Singles  # 24, for the whole track


def hear(semitones: Semitones, network: Network | None = None) -> Heard:
    network = network or shipped(WEIGHTS)
    strengths = semitones.strengths()
    outputs = np.stack([network(inputs) for inputs in network_inputs(strengths)], axis=-1)  # frames, outputs, 12
    no_chord, no_lead = np.hsplit(outputs[:, NOTHING].mean(axis=-1), 2)
    silent = strengths.max(axis=(1, 2)) < SILENT
    no_chord[silent] = no_lead[silent] = CERTAIN
    chords, lead, keys = (outputs[:, part].reshape(len(outputs), -1) for part in (CHORDS, LEAD, KEYS))
    return Heard(np.hstack([chords, no_chord]), np.hstack([lead, no_lead]), keys.mean(axis=0))


def network_inputs(strengths: Singles) -> Singles:
    """(12, frames, inputs): as seen from each pitch class, the spectrum and how much each tone is used nearby."""
    frames = len(strengths)
    wide = np.pad(strengths, ((0, 0), (6, 5), (0, 0))).reshape(frames, -1)
    spectra = sliding_window_view(wide, strengths[0].size, axis=1)[:, ::2]
    octaves = (strengths[..., 0] - strengths[..., 1]).reshape(frames, -1, 12)
    chroma = np.stack([octaves[:, :BASS_OCTAVES].sum(axis=1), octaves[:, BASS_OCTAVES:].sum(axis=1)], axis=-1)
    profile = uniform_filter1d(chroma, PROFILE_FRAMES, axis=0)
    profiles = sliding_window_view(np.tile(profile.reshape(frames, -1), 2), 24, axis=1)[:, :24:2]
    return np.concatenate([spectra.swapaxes(0, 1), profiles.swapaxes(0, 1)], axis=-1)
