"""A recording or a score as the strength of each semitone over time, so that the same models serve for both."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.features import LOWEST_PITCH, OCTAVES, PITCH_FRAME_S, STEP_PITCHES, STEPS_PER_SEMITONE
from mused_engine.score.playing import Performance

SEMITONES = 12 * OCTAVES
SHARP_FROM_PITCH = 52
"""Lower down, the window cannot tell a third of a semitone."""
LEVEL_FRAMES = 31
QUIETEST_LEVEL = 0.02
"""Of the loudest frame. Anything quieter is hiss or an echo, and is not turned up."""
FAINT = 0.04
"""Of the level nearby. Strength is linear below this and logarithmic above."""


@dataclass(frozen=True, eq=False)
class Semitones:
    """Magnitudes: a row for each PITCH_FRAME_S and a column for each semitone from LOWEST_PITCH."""

    on: Singles
    between: Singles  # just above each: noise is as strong there, and a steady tone is not
    duration_s: float
    tuning: float = 0  # semitones above concert pitch

    @classmethod
    def heard(cls, pitches: Singles, duration_s: float) -> "Semitones":
        """From `Features.pitches`, at the recording's own tuning."""
        sharp = STEP_PITCHES >= SHARP_FROM_PITCH - 0.5
        turns = pitches.sum(axis=0)[sharp] @ np.exp(2j * np.pi * STEP_PITCHES[sharp])
        tuning = float(np.angle(turns) / (2 * np.pi))
        whole, part = divmod(tuning * STEPS_PER_SEMITONE, 1)
        wide = np.pad(pitches, ((0, 0), (STEPS_PER_SEMITONE, 2 * STEPS_PER_SEMITONE)))

        def above(steps: int) -> Singles:
            first = STEPS_PER_SEMITONE + 1 + int(whole) + steps
            return wide[:, first::STEPS_PER_SEMITONE][:, :SEMITONES]

        on = (1 - part) * above(0) + part * above(1)
        between = ((1 - part) * above(1) + above(2) + part * above(3)) / 2
        return cls(on, between, duration_s, tuning)

    @classmethod
    def written(cls, onsets_s: Floats, offsets_s: Floats, pitches: Floats, duration_s: float) -> "Semitones":
        """The share of each frame for which each pitch is held. One out of range moves by octaves."""
        columns = np.rint(pitches).astype(int) - LOWEST_PITCH
        columns = np.clip(columns, columns % 12, SEMITONES - 12 + columns % 12)
        frames = frames_in(duration_s)
        changes = np.zeros((frames + 2, SEMITONES), np.float32)
        for times_s, sign in ((onsets_s, 1), (offsets_s, -1)):
            whole, part = np.divmod(np.clip(times_s / PITCH_FRAME_S + 0.5, 0, frames), 1)
            np.add.at(changes, (whole.astype(int), columns), sign * (1 - part))
            np.add.at(changes, (whole.astype(int) + 1, columns), sign * part)
        held = np.clip(changes.cumsum(axis=0)[:frames].round(3), 0, 1)
        return cls(held, np.zeros_like(held), duration_s)

    @classmethod
    def played(cls, performance: Performance) -> "Semitones":
        notes = [(note.onset, note.onset + note.duration, note.pitch) for part in performance.parts for note in part]
        onsets, offsets, pitches = np.array(notes, np.float64).reshape(-1, 3).T
        seconds = performance.seconds
        return cls.written(seconds(onsets), seconds(offsets), pitches, float(seconds(performance.duration)))

    def strengths(self) -> Singles:
        """(frames, semitones, 2): `on` and `between`, from 0 to about 1 however loud the passage is."""
        peaks = self.on.max(axis=1)
        level = uniform_filter1d(maximum_filter1d(peaks, LEVEL_FRAMES), LEVEL_FRAMES)
        faint = FAINT * np.maximum(level, QUIETEST_LEVEL * peaks.max() + 1e-9)
        both = np.stack([self.on, self.between], axis=-1)
        return np.asarray(np.log1p(both / faint[:, None, None]) / np.log1p(1 / FAINT), np.float32)


def frames_in(duration_s: float) -> int:
    return int(duration_s / PITCH_FRAME_S) + 1
