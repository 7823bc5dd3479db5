"""Short-time spectra of a take, a few seconds at a time so that a long take needs little memory."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from mused_engine.arrays import Floats, Ints, Singles

RATE = 16000
MARGIN = 4096
"""Silent samples on both sides of a take, so that every window fits."""
CHUNK = 512


def padded(samples: Singles) -> Singles:
    """With its margins, and its peak at 1."""
    result = np.pad(samples, MARGIN)
    result /= max(samples.max(), -samples.min(), 1e-9)
    return result


def spectra_at(take: Singles, starts: Ints, *, window: int, size: int) -> NDArray[np.complex64]:
    """Of a padded take, scaled so that a full sine reads 1. `starts` count from its first real sample."""
    taper = (np.hanning(window) * 4 / window).astype(np.float32)
    frames = np.zeros((len(starts), size), np.float32)
    np.multiply(sliding_window_view(take, window)[starts + MARGIN], taper, out=frames[:, :window])
    return np.asarray(fft.rfft(frames))


def magnitudes(take: Singles, *, window: int, size: int, hop: int, overlap: int = 0) -> Iterator[Singles]:
    """Frame k is centred on sample k * hop. Each chunk begins with the `overlap` frames before it."""
    count = (len(take) - 2 * MARGIN) // hop + 1
    for first in range(0, count, CHUNK):
        starts = np.arange(first - overlap, min(first + CHUNK, count)) * hop - window // 2
        yield np.abs(spectra_at(take, starts, window=window, size=size))


def hertz(pitches: Floats) -> Floats:
    return np.asarray(440 * 2 ** ((pitches - 69) / 12))
