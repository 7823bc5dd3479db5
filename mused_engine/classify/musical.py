"""What a listener hears as music: pace, pulse, mode, dissonance and dynamics, whatever the level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage

from mused_engine.arrays import Singles
from mused_engine.audio.features import STEPS_PER_SEMITONE
from mused_engine.classify.timbre import compressed, joined, modulation, pooled, sounding

PULSE_FRAMES = 256
PULSE_LAGS = (8, 12, 17, 23, 31, 42, 58, 80)
"""In frames of 20 ms: where each band of beat periods starts."""
SWING_EDGES = (1, 2, 4, 6, 9, 13, 19, 28, 42, 64)
"""Bins of 0.2 Hz."""
STEADINESS_LAGS = (1, 2, 4, 8)
"""In frames of 100 ms."""
REGISTERS = 6
"""Octaves from C2. Below it a recording says more about its microphone."""


def rhythm_of(mel: Singles) -> Singles:
    logs = compressed(sounding(mel, at_least=PULSE_FRAMES + 2), floor=0.1)
    rises = np.maximum(logs[2:] - logs[:-2], 0)
    onsets = np.column_stack([pooled(rises, 4), rises.mean(axis=1)])
    windows = sliding_window_view(onsets, PULSE_FRAMES, axis=0)[:: PULSE_FRAMES // 4]
    echoes = fft.irfft(np.abs(fft.rfft(windows - windows.mean(axis=-1, keepdims=True), 2 * PULSE_FRAMES)) ** 2)
    echoes = (echoes / (echoes[..., :1] + 1e-6))[..., : PULSE_FRAMES // 2]
    swings = np.log(modulation(windows, SWING_EDGES).mean(axis=0) + 0.01)
    whole = onsets[:, -1]
    heights = (whole * (whole == ndimage.maximum_filter1d(whole, 7)))[:, None]
    loudness = ndimage.uniform_filter1d(logs.mean(axis=1), 25)
    return joined(
        np.log(onsets.mean(axis=0) + 0.01),
        np.log(onsets.std(axis=0) + 0.01),
        np.maximum.reduceat(echoes[:, -1], PULSE_LAGS, axis=-1).mean(axis=0),
        echoes[..., PULSE_LAGS[1] :].max(axis=-1).mean(axis=0),
        (swings - swings.mean(axis=1, keepdims=True))[[0, 2, 4]],
        np.sqrt((heights > whole.mean() * np.array([1, 1.5, 2.5])).mean(axis=0)),
        np.sqrt((heights > np.array([0.1, 0.2, 0.4])).mean(axis=0)),
        np.percentile(loudness, [5, 25, 75, 95]) - np.median(loudness),
    )


def partials_of(logs: Singles) -> Singles:
    """(frames, REGISTERS, steps): how far each step of a log pitch spectrum stands above its neighbourhood."""
    above = np.maximum(logs - ndimage.uniform_filter1d(logs, 4 * STEPS_PER_SEMITONE + 1, axis=1), 0)
    return np.asarray(above.reshape(len(logs), REGISTERS + 1, -1)[:, 1:])


def steadiness_of(partials: Singles) -> Singles:
    """(frames, REGISTERS, lags): how alike the partials are across each of STEADINESS_LAGS."""
    shapes = partials - partials.mean(axis=-1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=-1, keepdims=True) + 0.1
    frames = np.arange(len(shapes))
    pairs = ((frames - lag // 2, frames + (lag + 1) // 2) for lag in STEADINESS_LAGS)
    return np.stack(
        [np.einsum("frs,frs->fr", shapes.take(a, 0, mode="clip"), shapes.take(b, 0, mode="clip")) for a, b in pairs], -1
    )


def tonality_of(pitches: Singles) -> Singles:
    spectra = sounding(pitches, at_least=20)
    partials = partials_of(compressed(spectra, floor=0.1))
    steps = partials.mean(axis=(0, 1)).reshape(12, STEPS_PER_SEMITONE).mean(axis=0)
    # Summed about the step that the recording is tuned to.
    tuned = np.roll(partials * spectra.reshape(len(spectra), REGISTERS + 1, -1)[:, 1:] ** 0.5, 1 - steps.argmax(), -1)
    notes = tuned.reshape(len(tuned), REGISTERS, 12, -1) @ np.array([0.5, 1, 0.5], np.float32)
    chroma = _unit(ndimage.uniform_filter1d(notes[:, :5].sum(axis=1), 3, axis=0))
    bass, overall = _unit(notes[:, :2].sum(axis=(0, 1))), _unit(chroma.mean(axis=0))
    intervals = np.array([(chroma * np.roll(chroma, step, axis=1)).sum(axis=1) for step in range(1, 7)])
    major, minor = (chroma + np.roll(chroma, -third, 1) + np.roll(chroma, -7, 1) for third in (4, 3))
    leaning = major.max(axis=1) - minor.max(axis=1)
    tonic = (overall + bass + 0.7 * np.roll(overall, -7)).argmax()
    registers = notes.sum(axis=(0, 2))
    return joined(
        partials.mean(axis=(0, 2)),
        steadiness_of(partials).mean(axis=0),
        registers / (registers.sum() + 1e-9),
        intervals.mean(axis=1),
        np.abs(fft.rfft(overall))[1:],
        np.roll(overall, -tonic),
        [leaning.mean(), np.tanh(20 * leaning).mean(), major.max(axis=1).mean(), minor.max(axis=1).mean()],
        [(major**4).mean(axis=0).max() ** 0.25 - (minor**4).mean(axis=0).max() ** 0.25],
        [(chroma[lag:] * chroma[:-lag]).sum(axis=1).mean() for lag in (2, 5, 15)],
        [steps.max() / (steps.mean() + 1e-9)],
    )


def _unit(rows: Singles) -> Singles:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9))
