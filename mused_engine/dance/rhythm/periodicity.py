"""The network that tells tempo and metre from how the music resembles itself a little later.

It sees no timbre, so it errs differently from the frame network, and rendered music is like real music to it.
"""

import numpy as np
from scipy import fft
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.dance.rhythm.cues import CHANGE_SPANS, FRAMES_PER_PITCH_FRAME, Cues, rises, rows_at
from mused_engine.dance.rhythm.paths import PERIODS, USUAL_PERIOD

WINDOW = 1000
"""Frames: several bars at the slowest tempo."""
LAGS = 700
CANDIDATES = np.geomspace(PERIODS[0], PERIODS[-1], 128)
"""Periods in frames, close enough that eight beats of one still land on the music's."""
MULTIPLES = np.array([1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 4 / 3, 3 / 2, 2, 3, 4, 5, 6, 8, 9, 12, 16])
REGISTERS = (0, 4, 20, 46)
"""The first mel band of the bass, the middle, the treble and the cymbals."""
TREND = 200
"""Frames. Slower changes than this are form, not rhythm."""


def likeness(cues: Cues, start: int = 0) -> Singles:
    """The autocorrelation of each cue, a row for each lag, over the window from this frame."""
    bands, tonal = cues.bands[start : start + WINDOW], cues.tonal[start : start + WINDOW]
    flux = uniform_filter1d(rises(bands), 3, axis=0)
    registers = np.add.reduceat(flux, REGISTERS, axis=1)
    changes = 2 * len(CHANGE_SPANS)
    fine = [flux.sum(axis=1, keepdims=True), *np.hsplit(registers, len(REGISTERS)), flux, bands[:, : REGISTERS[-1]]]
    fine += [tonal[:, :2], tonal[:, changes - 4 : changes - 3], tonal[:, changes - 3 : changes - 1], tonal[:, -1:]]
    semitones = cues.semitones[start // FRAMES_PER_PITCH_FRAME :][: WINDOW // FRAMES_PER_PITCH_FRAME]
    coarse = [semitones, rises(semitones)]
    columns = [_autocorrelation(cue, 1) for cue in fine]
    return np.hstack(columns + [_autocorrelation(cue, FRAMES_PER_PITCH_FRAME) for cue in coarse])


def period_inputs(likenesses: Singles, *, stretch: float = 1) -> Singles:
    """A row for each of CANDIDATES. With `stretch`, as if the music were that many times faster."""
    at_multiples = rows_at(likenesses, stretch * CANDIDATES[:, None] * MULTIPLES).reshape(len(CANDIDATES), -1)
    octaves = np.log2(CANDIDATES / USUAL_PERIOD)[:, None]
    tempo = np.exp(-np.square(3 * (octaves - np.linspace(-1, 1.5, 8))))
    return np.hstack([3 * at_multiples, 2 * tempo], dtype=np.float32)


def _autocorrelation(cue: Singles, step: int) -> Singles:
    """A column for LAGS frames, of a cue with a row for every `step` frames. It is 0 where too little overlaps."""
    cue = cue - uniform_filter1d(cue, TREND // step, axis=0)
    size, lags = 2048 // step, np.arange(LAGS // step + 1)
    products = fft.irfft(np.square(np.abs(fft.rfft(cue.T, size))).sum(axis=0))[lags]
    overlap = np.maximum(1 - lags / len(cue), 0.4)
    return rows_at((products / overlap / (products[0] + 1e-3)).astype(np.float32)[:, None], np.arange(LAGS) / step)
