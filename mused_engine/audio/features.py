"""What several analyses of one recording start from. Each view is computed once, when it is first asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE, magnitudes, padded

MEL_BANDS, MEL_WINDOW, MEL_HOP = 64, 640, 320
MEL_FRAME_S = MEL_HOP / RATE
MEL_CENTRES_HZ = 700 * np.expm1(np.linspace(np.log1p(20 / 700), np.log1p(RATE / 2 / 700), MEL_BANDS + 2)[1:-1])

PITCH_WINDOW, PITCH_HOP = 4096, 1600
PITCH_FRAME_S = PITCH_HOP / RATE
STEPS_PER_SEMITONE = 3
"""Enough to tell how far the whole recording is from concert pitch."""
LOWEST_PITCH, OCTAVES = 24, 7
STEP_PITCHES = LOWEST_PITCH + (np.arange(OCTAVES * 12 * STEPS_PER_SEMITONE) - 1) / STEPS_PER_SEMITONE
"""MIDI numbers. The middle one of each three is a tempered semitone, from C1."""


@dataclass(frozen=True, eq=False)
class Features:
    """Magnitudes of the recording with its peak at 1, a row for each frame. Frame k is centred k hops in."""

    audio: Audio  # at RATE

    @cached_property
    def mel(self) -> Singles:
        """Sharp in time, for beats and timbre."""
        return self._through(_mel_filters, window=MEL_WINDOW, hop=MEL_HOP)

    @cached_property
    def pitches(self) -> Singles:
        """Sharp in pitch, for chords and keys: a column for each of STEP_PITCHES."""
        return self._through(_pitch_filters, window=PITCH_WINDOW, hop=PITCH_HOP)

    def _through(self, filters: Callable[[], Singles], *, window: int, hop: int) -> Singles:
        chunks = magnitudes(padded(self.audio.samples), window=window, size=window, hop=hop)
        return np.concatenate([chunk @ filters() for chunk in chunks])


@cache
def _mel_filters() -> Singles:
    return triangles(MEL_CENTRES_HZ, size=MEL_WINDOW)


@cache
def _pitch_filters() -> Singles:
    return triangles(440 * 2 ** ((STEP_PITCHES - 69) / 12), size=PITCH_WINDOW)


def triangles(centres_hz: NDArray[np.floating], *, size: int) -> Singles:
    """Filters from the bins of a `size`-point spectrum to bands. None is narrower than a bin, so none is empty."""
    widths_hz = np.maximum(np.gradient(centres_hz), RATE / size)
    distances = np.abs(np.fft.rfftfreq(size, 1 / RATE)[:, None] - centres_hz) / widths_hz
    return np.asarray(np.maximum(1 - distances, 0), np.float32)
