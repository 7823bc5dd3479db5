"""How likely each pitch is to be the melody's, frame by frame.

Two networks look at each semitone in turn, with the same weights for all. The first hears its harmonics. The second
follows the line through time, and is told what the first made of the other semitones.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.features import triangles
from mused_engine.audio.spectra import RATE, hertz, magnitudes
from mused_engine.networks.running import Network, shipped

HEARING_WEIGHTS, FOLLOWING_WEIGHTS = (
    Path(__file__).with_name("weights") / f"{name}.safetensors" for name in ("hearing", "following")
)

HOP = 384
FRAME_S = HOP / RATE
SHORT_WINDOW, LONG_WINDOW = 768, 2048
"""The first follows a glide; the second parts a low note from its neighbours."""
LOWEST, SEMITONES, STEPS = 40, 58, 3
"""From a bass voice's E2 to a dizi's C#7, in thirds of a semitone."""
PITCHES = LOWEST + (np.arange(SEMITONES * STEPS) - 1) / STEPS

_BELOW, _ABOVE = 20 * STEPS, 41 * STEPS
_BANDS = len(PITCHES) + _BELOW + _ABOVE
_SHORT_HARMONICS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10)
_LONG_HARMONICS = (1 / 3, 0.5, 2 / 3, 1, 1.5, 2, 3, 4, 5, 6)
"""Energy between or under its harmonics shows that a pitch is only a harmonic of a lower one."""
_LEVEL_FRAMES = round(4 / FRAME_S)
_FLOOR = 0.01
"""Of the level around. What is weaker says nothing about the melody."""
_RIVALS = (-19, -12, -7, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 7, 12, 19)
_REGISTER_FRAMES = round(3 / FRAME_S)
_FRAMES_AT_ONCE, _OVERLAP = 1250, 40


def spectrogram(take: Singles) -> Singles:
    """Of a padded take: (frames, bands of both windows), compressed, and relative to the level around."""
    views = [
        np.concatenate([chunk @ _filters(window) for chunk in magnitudes(take, window=window, size=window, hop=HOP)])
        for window in (SHORT_WINDOW, LONG_WINDOW)
    ]
    peaks = views[0][:, _BELOW:].max(axis=1)
    level = np.sqrt(np.abs(uniform_filter1d(np.square(peaks), _LEVEL_FRAMES))) + 0.02 * peaks.max() + np.float32(1e-9)
    both = np.hstack(views)
    both /= _FLOOR * level[:, None]
    return np.asarray(np.log1p(both, out=both) / 2 - 0.7)


@cache
def _filters(window: int) -> Singles:
    pitches = PITCHES[0] + (np.arange(_BANDS) - _BELOW) / STEPS
    return triangles(hertz(pitches), size=window)


@cache
def _stack() -> NDArray[np.intp]:
    """For each semitone, the bands around each of its harmonics."""

    def bands(harmonics: tuple[float, ...], reach: int) -> NDArray[np.intp]:
        centres = np.rint(12 * STEPS * np.log2(harmonics)).astype(np.intp)
        return np.ravel(centres[:, None] + np.arange(-reach, reach + 1))

    offsets = np.concatenate([bands(_SHORT_HARMONICS, 2), _BANDS + bands(_LONG_HARMONICS, 1)])
    return np.asarray(_BELOW + 1 + STEPS * np.arange(SEMITONES)[:, None] + offsets)


def hearing_inputs(spectra: Singles) -> Singles:
    """(semitones, frames, inputs). Beside its harmonics, a semitone knows its height and the frame's loudest band."""
    inputs = np.empty((SEMITONES, len(spectra), _stack().shape[1] + 2), np.float32)
    inputs[..., :-2] = np.ascontiguousarray(spectra.T)[_stack()].transpose(0, 2, 1)
    inputs[..., -2] = np.linspace(-1, 1, SEMITONES)[:, None]
    inputs[..., -1] = spectra.max(axis=1)
    return inputs


def following_inputs(heard: Singles) -> Singles:
    """What to add to the first network's outputs: the chances of a semitone's rivals, and where the line has been."""
    chances = _chances(heard).reshape(-1, SEMITONES, STEPS).sum(axis=2)
    lately = uniform_filter1d(chances, _REGISTER_FRAMES, axis=0)
    views = np.concatenate([chances @ _rivalry(), lately @ _rivalry()[:, -3 * SEMITONES :]], axis=1)
    return np.asarray(np.sqrt(np.abs(views)).reshape(len(views), -1, SEMITONES).transpose(2, 0, 1))


@cache
def _rivalry() -> Singles:
    """From the chances of the semitones to several sums over them, for each semitone."""
    above = np.arange(SEMITONES)[:, None] - np.arange(SEMITONES)
    sums = [above == interval for interval in (0, *_RIVALS)] + [above > 4, above < -4, np.abs(above) <= 4]
    return np.hstack(sums).astype(np.float32)


def _chances(outputs: Singles) -> Singles:
    """(frames, PITCHES), from the first STEPS outputs. What a frame lacks of 1 is the chance of no melody."""
    logits = outputs[..., :STEPS].transpose(1, 0, 2).reshape(outputs.shape[1], -1)
    top = np.maximum(logits.max(axis=1, keepdims=True), 0)
    odds = np.exp(np.maximum(logits - top, -30))
    return np.asarray(odds / (odds.sum(axis=1, keepdims=True) + np.exp(-top)))


def salience_of(spectra: Singles) -> tuple[Singles, Singles]:
    """The chance of each of PITCHES in each frame, and the chance that a note starts there."""
    pieces = list(_pieces(spectra, shipped(HEARING_WEIGHTS), shipped(FOLLOWING_WEIGHTS)))
    chances, onsets = (np.concatenate(each) for each in zip(*pieces, strict=True))
    return chances, onsets


def _pieces(spectra: Singles, hearing: Network, following: Network) -> Iterator[tuple[Singles, Singles]]:
    for first in range(0, len(spectra), _FRAMES_AT_ONCE):
        lead = min(first, _OVERLAP)
        heard = _by_semitone(hearing, hearing_inputs(spectra[first - lead : first + _FRAMES_AT_ONCE + _OVERLAP]))
        outputs = _by_semitone(following, np.concatenate([heard, following_inputs(heard)], axis=-1))
        outputs = outputs[:, lead : lead + _FRAMES_AT_ONCE]
        outputs[..., :STEPS] += heard[:, lead : lead + _FRAMES_AT_ONCE, :STEPS]
        chances = _chances(outputs)
        starts = 0.5 + 0.5 * np.tanh(outputs[..., STEPS].T / 2)
        yield chances, (starts * chances.reshape(-1, SEMITONES, STEPS).sum(axis=2)).sum(axis=1)


def _by_semitone(network: Network, inputs: Singles) -> Singles:
    """Two at a time, whose arrays stay in the processor's cache."""
    return np.concatenate([network(inputs[first : first + 2]) for first in range(0, SEMITONES, 2)])
