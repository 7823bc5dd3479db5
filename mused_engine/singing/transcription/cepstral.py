"""Notes recognised as words are in speech: an HMM for each semitone and for silence, and a 4-gram model of tunes."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.pitch import FRAME_S
from mused_engine.audio.spectra import padded
from mused_engine.singing.transcription.beam import STATES, best_path
from mused_engine.singing.transcription.cepstra import HIGH, LOW, features_of, refined

VERSION = "1"
WEIGHTS = Path(__file__).with_name("weights") / "cepstral.safetensors"
SEMITONES = np.arange(49, 77)
"""Those whose period lies within a high voice's lags. The model after the last of them is that of silence."""
WIDEST_STEP = 13
"""The 4-gram model counts every wider interval as this one."""
FRAMES_AT_ONCE = 2048

ACOUSTIC_WEIGHT = 0.4
"""Frames overlap and the values in one are not independent, so their likelihood overstates the evidence."""
NOTE_COST = 5.0
"""In nats, so that a scoop or a waver is not a note of its own."""
SURE_NATS = 4.0
"""The most that a frame says for a voice range. Else a closer fit to most notes would outweigh losing the rest."""


@dataclass(frozen=True, eq=False)
class Recogniser:
    means: Singles  # by model, state, component and value
    variances: Singles
    log_shares: Singles  # by model, state and component
    stays: Singles  # by model and state: the chance of remaining for another frame
    grams: Singles  # the log chance of a third interval after two, each from -WIDEST_STEP

    def notes_in(self, samples: Singles) -> Floats:
        """A row for each note: onset and offset in seconds, and pitch. The voice range is the likelier one."""
        take = padded(samples)
        readings = {voice_range: self._read(features_of(take, voice_range)) for voice_range in (HIGH, LOW)}
        voice_range = max(readings, key=lambda each: readings[each][0])
        models, states = np.divmod(readings[voice_range][1], STATES)
        starts = np.flatnonzero((states == 0) & (np.diff(states, prepend=1) != 0)).tolist()
        notes = [
            (start * FRAME_S, end * FRAME_S, refined(take, start, end, SEMITONES[models[start]] + voice_range))
            for start, end in pairwise([*starts, len(states) - 1])
            if models[start] < len(SEMITONES) and end - start >= STATES
        ]
        return np.array(notes).reshape(-1, 3)

    def _read(self, features: Singles) -> tuple[float, Ints]:
        """The ranges have different features, so their likelihoods compare only as ratios to that of silence."""
        pieces = np.split(features, range(FRAMES_AT_ONCE, len(features), FRAMES_AT_ONCE))
        fits = np.concatenate(
            [mixed(component_fits(piece, self.means, self.variances, self.log_shares)) for piece in pieces]
        )
        fits -= fits[:, -1].max(1)[:, None, None]
        path = best_path(ACOUSTIC_WEIGHT * fits, np.log(self.stays), np.log1p(-self.stays), self.grams - NOTE_COST)
        return float(np.minimum(fits.reshape(len(path), -1)[np.arange(len(path)), path], SURE_NATS).sum()), path


def component_fits(features: Singles, means: Singles, variances: Singles, log_shares: Singles) -> Singles:
    """For each frame and each Gaussian, the log of its density times its share, but for a constant."""
    slopes = np.concatenate([means / variances, -0.5 / variances], axis=-1)
    constants = log_shares - (means**2 / variances + np.log(variances)).sum(-1) / 2
    fits = np.hstack([features, features**2]) @ slopes.reshape(-1, slopes.shape[-1]).T
    return np.asarray(fits.reshape(len(features), *log_shares.shape) + constants)


def mixed(fits: Singles) -> Singles:
    """The log of the sum over components."""
    by_component = np.ascontiguousarray(np.moveaxis(fits, -1, 0))  # numpy is slow along a short last axis.
    best = by_component.max(0)
    return np.asarray(best + np.log(np.exp(np.maximum(by_component - best, -30)).sum(0)))


@cache
def shipped_recogniser() -> Recogniser:
    return Recogniser(**load(WEIGHTS.read_bytes()))
