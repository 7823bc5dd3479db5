"""The moments at which a string may have been plucked. Generous: the pluck network throws out the false ones."""

import numpy as np
from scipy import ndimage, signal

from mused_engine.arrays import Ints, Singles
from mused_engine.audio.spectra import MARGIN, RATE, magnitudes

WINDOW, HOP, LAG = 384, 80, 3
QUIET = 3e-4
"""Changes far under this share of the take's peak do not count."""
LEAST_RISE = 0.018
"""In nepers, averaged over the spectrum, above what is usual around it."""
USUAL_FRAMES = 41
APART_S = 0.025
ATTACK_SAMPLES = 512


def onsets_of(take: Singles) -> Ints:
    """Sample positions in a padded take, from where its spectrum rises."""
    rises = []
    for chunk in magnitudes(take, window=WINDOW, size=WINDOW, hop=HOP, overlap=LAG):
        levels = np.log(chunk + QUIET)
        # Against the neighbouring bins too, so that a bent string is not a new one.
        before = np.maximum(np.maximum(levels[:-LAG, :-2], levels[:-LAG, 2:]), levels[:-LAG, 1:-1])
        rises.append(np.maximum(levels[LAG:, 1:-1] - before, 0).mean(axis=1))
    flux = np.convolve(np.concatenate(rises), [0.25, 0.5, 0.25])[1:-1]
    flux -= ndimage.percentile_filter(flux, 35, USUAL_FRAMES, mode="constant")
    frames, _ = signal.find_peaks(np.pad(flux, 1), height=LEAST_RISE, distance=APART_S * RATE / HOP)
    return np.asarray((frames - 1) * HOP, np.int64)


def levels_around(take: Singles, onsets: Ints) -> tuple[Singles, Singles]:
    """The level of the treble just before each onset, and just after."""
    around = MARGIN + onsets[:, None] + np.arange(-ATTACK_SAMPLES - HOP, ATTACK_SAMPLES - HOP + 1)
    before, after = np.diff(take[around]).reshape(-1, 2, ATTACK_SAMPLES).std(axis=2).T
    return before, after
