"""What in a recording marks time: changes of loudness, band by band, and changes of pitch and harmony."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.features import MEL_FRAME_S, MEL_HOP, OCTAVES, PITCH_HOP, STEPS_PER_SEMITONE, Features

FRAME_S = MEL_FRAME_S
FRAMES_PER_PITCH_FRAME = PITCH_HOP // MEL_HOP
LEVEL_S = 8.0
"""Loudness is judged against this much of its surroundings, so a soft passage counts as much as a loud one."""
FLOOR = 0.05
"""Of the surrounding level. What is weaker hardly counts."""
BASS_OCTAVES = 3
CHANGE_SPANS = (2, 4, 8, 16)
"""Pitch frames on each side of a change: from a note to a bar."""


@dataclass(frozen=True, eq=False)
class Cues:
    bands: Singles  # log mel, a row for each frame
    semitones: Singles  # compressed magnitudes, a row for each pitch frame

    @classmethod
    def of(cls, features: Features) -> "Cues":
        semitones = features.pitches.reshape(-1, OCTAVES * 12, STEPS_PER_SEMITONE).max(axis=2)
        return cls(
            np.log1p(_relative(features.mel, frames=round(LEVEL_S / FRAME_S)) / FLOOR),
            np.log1p(_relative(semitones, frames=round(LEVEL_S / FRAME_S) // FRAMES_PER_PITCH_FRAME)) ** 2,
        )

    def chromas(self) -> tuple[Singles, Singles]:
        """Of the bass, and of everything."""
        octaves = self.semitones.reshape(-1, OCTAVES, 12)
        return octaves[:, :BASS_OCTAVES].sum(axis=1), octaves.sum(axis=1)

    @cached_property
    def tonal(self) -> Singles:
        """For each frame, in any key alike: how much the harmony changes, new notes by octave, and their height."""
        changes = [4 * _change(chroma, span) for chroma in self.chromas() for span in CHANGE_SPANS]
        new_notes = np.log1p(rises(self.semitones).reshape(-1, OCTAVES, 12).sum(axis=2))
        weights = np.square(self.semitones) + 1e-3
        height = weights @ np.arange(OCTAVES * 12, dtype=np.float32) / weights.sum(axis=1)
        height = np.tanh((height - uniform_filter1d(height, max(CHANGE_SPANS) * 2)) / 6)
        columns = np.column_stack([*changes, new_notes, height])
        # A change lies between two pitch frames.
        return rows_at(columns, np.arange(len(self.bands)) / FRAMES_PER_PITCH_FRAME + 0.5)


def rises(levels: Singles) -> Singles:
    """How much each column has grown since the frame before."""
    return np.asarray(np.maximum(np.diff(levels, axis=-2, prepend=levels[..., :1, :]), 0))


def rows_at(rows: Singles, places: np.ndarray) -> Singles:
    """Interpolated at fractional places. Past the end the last row holds."""
    below = np.minimum(places.astype(int), len(rows) - 1)
    share = (places % 1).astype(np.float32)[..., None]
    return np.asarray(rows[below] * (1 - share) + rows[np.minimum(below + 1, len(rows) - 1)] * share)


def _relative(magnitudes: Singles, *, frames: int) -> Singles:
    level = np.sqrt(np.square(magnitudes).mean(axis=1))
    return np.asarray(magnitudes / (uniform_filter1d(level, frames) + 0.03 * level.mean() + 1e-9)[:, None])


def _change(chroma: Singles, span: int) -> Singles:
    """One minus the cosine between the `span` frames before each frame and the `span` from it on."""
    means = uniform_filter1d(np.pad(chroma, ((span, span), (0, 0))), span, axis=0)[span // 2 :] + 0.05
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    return np.asarray(1 - np.sum(means[: len(chroma)] * means[span : span + len(chroma)], axis=1))
