"""How a track sounds, whatever its level: statistics of its mel bands and of how they move."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from mused_engine.audio.spectra import Singles

FLOOR = 0.01
"""Against the mean magnitude. What lies 40 dB down is hiss, or the holes that a codec leaves."""
QUIET = 0.003
"""Against the loudest frame: the silence before and after a track."""
MODULATION_FRAMES = 64
MODULATION_EDGES = (1, 2, 3, 5, 8, 13, 21)
"""Bins of 0.8 Hz at which the bands of a modulation spectrum start."""


def sounding(spectra: Singles, *, at_least: int) -> Singles:
    """Without the silence at either end, and repeated where fewer frames than `at_least` are left."""
    levels = spectra.sum(axis=1)
    heard = np.flatnonzero(levels >= QUIET * levels.max())
    kept = spectra[heard[0] : heard[-1] + 1]
    return np.resize(kept, (max(len(kept), at_least), kept.shape[1]))


def compressed(spectra: Singles, floor: float = FLOOR) -> Singles:
    return np.asarray(np.log(spectra / (spectra.mean() + 1e-12) + np.float32(floor)))


def pooled(rows: Singles, columns: int) -> Singles:
    """Neighbouring columns averaged."""
    return np.asarray(rows.reshape(*rows.shape[:-1], columns, -1).mean(axis=-1))


def cepstra(logs: Singles, count: int) -> Singles:
    return np.asarray(fft.dct(logs, norm="ortho")[..., :count])


def modulation(windows: Singles, edges: tuple[int, ...]) -> Singles:
    """The power with which each series along the last axis swings, in bands of speed."""
    swings = (windows - windows.mean(axis=-1, keepdims=True)) * np.hanning(windows.shape[-1]).astype(np.float32)
    return np.asarray(np.add.reduceat(np.abs(fft.rfft(swings)) ** 2, edges, axis=-1))


def timbre_of(mel: Singles) -> Singles:
    logs = compressed(sounding(mel, at_least=MODULATION_FRAMES))
    shape, bands = cepstra(logs, 20), pooled(logs, 8)
    windows = sliding_window_view(bands, MODULATION_FRAMES, axis=0)[:: MODULATION_FRAMES // 4]
    parts = (
        shape.mean(axis=0),
        np.log(shape.std(axis=0) + 0.01),
        np.log(np.diff(shape, axis=0).std(axis=0) + 0.01),
        np.log(modulation(windows, MODULATION_EDGES).mean(axis=0) + 0.01),
    )
    return np.concatenate([part.ravel() for part in parts], dtype=np.float32)
