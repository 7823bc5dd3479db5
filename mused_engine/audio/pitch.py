"""The pitch of one voice, frame by frame."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from swift_f0 import FRAME_PERIOD, SAMPLE_RATE, SwiftF0

from mused_engine.audio.decode import Audio

FRAME_S: float = FRAME_PERIOD
# The model is calibrated so that this is where voiced begins.
VOICED_CONFIDENCE = 0.5


@dataclass(frozen=True, eq=False)
class PitchTrack:
    """One value for every FRAME_S seconds."""

    pitch: NDArray[np.float64]  # fractional MIDI numbers, NaN where unvoiced
    confidence: NDArray[np.float64]  # that the frame is voiced, 0 to 1
    loudness_db: NDArray[np.float64]  # relative to the recording's peak

    @property
    def times_s(self) -> NDArray[np.float64]:
        return np.arange(len(self.pitch), dtype=np.float64) * FRAME_S


def track_pitch(audio: Audio, *, lowest_hz: float = 65, highest_hz: float = 1000) -> PitchTrack:
    """Track audio at the decoder's default rate, of any length. The default range is that of humming."""
    if audio.rate != SAMPLE_RATE:
        raise ValueError(f"Pitch is tracked at {SAMPLE_RATE} Hz, not {audio.rate}.")
    # The model takes quiet frames for silence, and a phone without automatic gain records quietly.
    peak = np.abs(audio.samples).max() or 1
    result = _model().detect(audio.samples / peak, audio.rate, lowest_hz, highest_hz)
    pitch = np.where(result.confidence >= VOICED_CONFIDENCE, 69 + 12 * np.log2(result.pitch_hz / 440), np.nan)
    return PitchTrack(pitch, result.confidence, result.loudness_db)


@functools.cache
def _model() -> SwiftF0:
    # Workers run side by side, one to a core.
    return SwiftF0(threads=1, spin=False)
