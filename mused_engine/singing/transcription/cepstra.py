"""The high-order cepstrum, in which a pitch is a peak at its period. No frame is ever declared voiced or not."""

import numpy as np
from scipy import fft
from swift_f0.core import HOP

from mused_engine.arrays import Singles
from mused_engine.audio.spectra import RATE, hertz, magnitudes, spectra_at

VALUES = 24
WINDOW, FIRST_LAG, LAST_LAG = 384, 24, 120
"""For a high voice. A low voice's are twice these, so that it looks like a high voice an octave up."""
HIGH, LOW = 0, -12
"""Each voice range, as semitones from the pitches of the models."""
FLOOR = 0.001
"""Of full scale. Without a floor the ragged valleys between partials would drown the peak."""
FINE_WINDOW, FINE_SIZE, FINE_HARMONICS, FINE_FRAMES = 1024, 4096, 5, 8
REFINEMENTS = np.linspace(-1, 1, 41)


def features_of(take: Singles, voice_range: int) -> Singles:
    """For each frame of a padded take. Lags are pooled by a sum, which makes a peak as tall in either range."""
    scale = 2 if voice_range == LOW else 1
    chunks = magnitudes(take, window=scale * WINDOW, size=scale * WINDOW, hop=HOP)
    cepstra = (fft.irfft(np.log(chunk + FLOOR))[:, scale * FIRST_LAG : scale * LAST_LAG] for chunk in chunks)
    return np.concatenate([chunk.reshape(len(chunk), VALUES, -1).sum(2) for chunk in cepstra])


def refined(take: Singles, start: int, end: int, semitone: int) -> float:
    """The pitch near a recognised semitone whose harmonics are strongest, once the note in these frames has settled."""
    centres = np.linspace(start + 0.3 * (end - start), start + 0.85 * (end - start), FINE_FRAMES) * HOP
    spectra = spectra_at(take, centres.astype(np.int64) - FINE_WINDOW // 2, window=FINE_WINDOW, size=FINE_SIZE)
    pitches = semitone + REFINEMENTS
    bins = np.outer(np.arange(1, FINE_HARMONICS + 1), hertz(pitches)) * FINE_SIZE / RATE
    strengths = np.interp(bins, np.arange(spectra.shape[1]), np.abs(spectra).sum(0)).sum(0)
    return float(pitches[strengths.argmax()])
