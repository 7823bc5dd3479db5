"""A track's loudness over time, so that no browser has to decode it in order to draw it."""

import msgspec
import numpy as np

from mused_engine.audio.decode import Audio

PEAKS_PER_S = 50
"""Enough to see each beat when one eight fills the screen."""


class Waveform(msgspec.Struct, frozen=True):
    peaks_per_s: int
    peaks: bytes  # 255 is the track's loudest


def peaks_of(audio: Audio) -> bytes:
    """Root mean squares: a commercial track's true peaks all touch the ceiling, and would draw a brick."""
    step = audio.rate // PEAKS_PER_S
    frames = audio.samples[: len(audio.samples) // step * step].reshape(-1, step)
    levels = np.sqrt(np.einsum("ij,ij->i", frames, frames))
    return bytes(np.rint(255 * levels / levels.max(initial=1e-9)).astype(np.uint8))
