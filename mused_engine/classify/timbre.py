"""How a track sounds, whatever its level: statistics of its mel bands and of how they move."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from scipy import fft, ndimage

from mused_engine.arrays import Singles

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


def ripple_of(logs: Singles) -> Singles:
    """Each band against its neighbours: the partials, without the timbre."""
    return np.asarray(logs - ndimage.uniform_filter1d(logs, 5, axis=-1))


def modulation(windows: Singles, edges: tuple[int, ...]) -> Singles:
    """The power with which each series along the last axis swings, in bands of speed."""
    swings = (windows - windows.mean(axis=-1, keepdims=True)) * np.hanning(windows.shape[-1]).astype(np.float32)
    return np.asarray(np.add.reduceat(np.abs(fft.rfft(swings)) ** 2, edges, axis=-1))


def joined(*parts: ArrayLike) -> Singles:
    return np.concatenate([np.asarray(part, np.float32).ravel() for part in parts])


def timbre_of(mel: Singles) -> Singles:
    spectra = sounding(mel, at_least=MODULATION_FRAMES)
    logs = compressed(spectra)
    shape = cepstra(logs, 20)
    windows = sliding_window_view(pooled(logs, 8), MODULATION_FRAMES, axis=0)[:: MODULATION_FRAMES // 4]
    return joined(
        shape.mean(axis=0),
        np.log(shape.std(axis=0) + 0.01),
        np.log(np.diff(shape, axis=0).std(axis=0) + 0.01),
        np.log(modulation(windows, MODULATION_EDGES).mean(axis=0) + 0.01),
        _loud_moments(logs, shape[:, :14], spectra.sum(axis=1) + 1e-9),
        _texture(compressed(spectra, floor=0.03)),
    )


def _loud_moments(logs: Singles, shape: Singles, levels: Singles) -> Singles:
    """A bark is what the track is of, however long the gaps between barks are."""
    weights = levels**2 / (levels**2).sum()
    centre = weights @ shape
    bands = pooled(logs, 8)
    bands = (bands - bands.mean(axis=0)) / (bands.std(axis=0) + 1e-3)
    together = bands.T @ bands / len(bands)
    return joined(
        centre,
        np.log(np.sqrt(weights @ (shape - centre) ** 2) + 0.01),
        pooled(weights @ np.abs(ripple_of(logs)), 8),
        np.percentile(np.log(levels / levels.max() + 1e-3), [10, 30, 50, 70, 90]),
        together.diagonal(1),
        together.diagonal(3),
    )


def _texture(logs: Singles) -> Singles:
    """In four registers: how fast fine, middling and broad spectral detail changes, and how suddenly."""
    middling, broad = (ndimage.uniform_filter1d(logs, bands, axis=1) for bands in (3, 9))
    sizes = []
    for detail in (logs - middling, middling - broad, broad):
        faster = detail
        for frames in (2, 4, 8, 16, 48):
            slower = ndimage.uniform_filter1d(detail, frames, axis=0)
            sizes.append(np.abs(faster - slower).mean(axis=0))
            faster = slower
        sizes.append(faster.std(axis=0))
    moments = []
    for lag in (1, 4):
        steps = pooled(logs[lag:] - logs[:-lag], 4)
        steps /= steps.std(axis=0) + 1e-3
        moments += [np.arcsinh((steps**2 * steps).mean(axis=0)), np.log(np.square(steps**2).mean(axis=0) + 0.1)]
    return joined(np.log(pooled(np.array(sizes), 4) + 0.003), moments)
