"""A pitch track cut into sounds: stretches of about one pitch, finer than notes.

The cuts are generous. Which of them begin a note is left to the alignment, which knows the score.
"""

from dataclasses import dataclass

import numba
import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d

from mused_engine.arrays import Floats, Ints
from mused_engine.audio.pitch import FRAME_S, PitchTrack
from mused_engine.frames import runs_of

SHORTEST_FRAMES = 3
LONGEST_FRAMES = 36
"""A held pitch is cut at least this often, since a slurred note may be repeated without any sign of it."""
CUT_COST = 1.2
"""In squared semitones summed over frames: more than half a cycle of ordinary vibrato, less than a quick semitone."""
DIP_FRAMES = 7
"""A consonant or a new breath dips the level and restores it within this many frames on each side."""
FAINT_DIP_DB, CLEAR_DIP_DB = 1.5, 10.0
"""The first just pays for a cut; the second is a certain attack."""
GLIDE_SEMITONES = 0.2
"""A frame counts half towards a note's pitch when the voice moves this far in it."""
SETTLING = 0.6
"""A frame's weight in a note grows with this power of its time since the onset."""
SWING_FRAMES, SWING_SEMITONES, FEWEST_SWINGS = (3, 8), (0.8, 3.2), 3
"""From crest to trough of a wide vibrato, and how many such swings in a row are no longer a tune."""
AUDIBLE_DB = 30.0
"""Frames this far under the loud ones are echo, or someone else's."""


@dataclass(frozen=True, eq=False)
class Sounds:
    """In order of time. `starts` and `ends` are frames."""

    starts: Ints
    ends: Ints
    pitches: Floats
    weights: Floats  # frames, counted by how steady they are
    attacks: Floats  # 0 where the voice runs on, 1 where it clearly begins afresh
    levels_db: Floats

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def starts_s(self) -> Floats:
        return self.starts.astype(np.float64) * FRAME_S

    @property
    def ends_s(self) -> Floats:
        return self.ends.astype(np.float64) * FRAME_S

    @property
    def steady_s(self) -> float:
        return float(self.weights.sum() * FRAME_S)


@dataclass(frozen=True, eq=False)
class Voice:
    """The frames of a track that are loud enough to be the singer's."""

    pitch: Floats  # NaN elsewhere; without a wide vibrato
    tracked: Floats  # the pitch as it came
    steadiness: Floats  # 1 on a held pitch, towards 0 in a glide, 0 where unvoiced
    loudness_db: Floats

    def centre(self, start: int, end: int, heed: Floats | float = 1.0) -> tuple[float, float]:
        """The pitch that a listener hears in these frames, and how far from it the voice typically is.

        `heed` is above 0, and scales each frame's say in the pitch.
        """
        return _centre(self.pitch[start:end], self.steadiness[start:end] * heed)


def voice_of(track: PitchTrack) -> Voice:
    pitch = track.pitch.copy()
    if (voiced := ~np.isnan(pitch)).any():
        pitch[track.loudness_db < np.percentile(track.loudness_db[voiced], 90) - AUDIBLE_DB] = np.nan
    pitch = _without_vibrato(pitch)
    padded = np.pad(pitch, 1, constant_values=np.nan)
    slope = np.nan_to_num((padded[2:] - padded[:-2]) / 2, nan=2 * GLIDE_SEMITONES)
    return Voice(pitch, track.pitch, ~np.isnan(pitch) / (1 + (slope / GLIDE_SEMITONES) ** 2), track.loudness_db)


def _without_vibrato(pitch: Floats) -> Floats:
    """A wide vibrato would be cut into many gliding sounds, so it is replaced by the line through its middle."""
    rising = np.diff(pitch) > 0
    turns = np.flatnonzero(rising[1:] != rising[:-1]) + 1
    frames, swings = np.diff(turns), np.abs(np.diff(pitch[turns]))
    even = (frames == frames.clip(*SWING_FRAMES)) & (swings == swings.clip(*SWING_SEMITONES))
    level = pitch.copy()
    for first, last in runs_of(even):
        if last - first >= FEWEST_SWINGS:
            at = turns[first : last + 1]
            covered = np.arange(at[0], at[-1] + 1)
            level[covered] = np.interp(covered, (at[1:] + at[:-1]) / 2, (pitch[at[1:]] + pitch[at[:-1]]) / 2)
    return np.where(np.isnan(pitch), np.nan, level)


def sounds_of(voice: Voice) -> Sounds:
    dips = _dips(voice.loudness_db)
    edges = runs_of(~np.isnan(voice.pitch))
    bounds = [
        start + _cut(voice.pitch[start:end], dips[start:end]) for start, end in edges if end - start >= SHORTEST_FRAMES
    ]
    starts = np.concatenate([np.empty(0, np.int64), *(cuts[:-1] for cuts in bounds)])
    ends = np.concatenate([np.empty(0, np.int64), *(cuts[1:] for cuts in bounds)])
    gaps_s = (starts - np.append(-np.inf, ends[:-1])) * FRAME_S
    attacks = np.maximum(maximum_filter1d(dips, 3)[starts] / CLEAR_DIP_DB, gaps_s / (3 * FRAME_S)).clip(0, 1)
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    return Sounds(
        starts,
        ends,
        np.array([voice.centre(start, end)[0] for start, end in spans]),
        np.array([voice.steadiness[start:end].sum() for start, end in spans]),
        attacks,
        np.array([voice.loudness_db[start:end].max() for start, end in spans]),
    )


def _dips(loudness_db: Floats) -> Floats:
    """At each trough of the level its depth in dB, by the rise that follows and the fall before; elsewhere 0."""
    before = maximum_filter1d(loudness_db, DIP_FRAMES, origin=DIP_FRAMES // 2) - loudness_db
    after = maximum_filter1d(loudness_db, DIP_FRAMES, origin=-(DIP_FRAMES // 2)) - loudness_db
    depth = np.minimum(after, 2 * before)
    return np.where(loudness_db == minimum_filter1d(loudness_db, DIP_FRAMES), depth, 0)


@numba.njit(cache=True)
def _cut(pitch: Floats, dips: Floats) -> Ints:
    """The bounds, first and last included, of the level steps that fit a voiced run best. A dip pays for a cut."""
    best, previous = np.full(len(pitch) + 1, np.inf), np.zeros(len(pitch) + 1, np.int64)
    best[0] = 0
    for end in range(SHORTEST_FRAMES, len(pitch) + 1):
        total = squares = 0.0
        for start in range(end - 1, max(end - LONGEST_FRAMES, 0) - 1, -1):
            total += pitch[start]
            squares += pitch[start] ** 2
            cost = best[start] + squares - total**2 / (end - start) + CUT_COST * max(1 - dips[start] / FAINT_DIP_DB, -1)
            if end - start >= SHORTEST_FRAMES and cost < best[end]:
                best[end], previous[end] = cost, start
    bounds = [len(pitch)]
    while bounds[-1]:
        bounds.append(previous[bounds[-1]])
    return np.array(bounds[::-1])


@numba.njit(cache=True)
def _centre(pitch: Floats, steadiness: Floats) -> tuple[float, float]:
    """The mean of the middle half by weight, which ignores a scoop as a median does and still averages vibrato.

    Later frames weigh more, as singers settle into a note. Frames tracked in the wrong octave are brought back.
    """
    voiced = np.flatnonzero(steadiness)
    weights, values = steadiness[voiced] * (voiced + 0.5) ** SETTLING, pitch[voiced]
    values -= 12 * np.rint((values - np.sort(values)[len(values) // 2]) / 12)
    order = np.argsort(values)
    below = np.append(0, weights[order].cumsum()) / weights.sum()
    centre = 2 * (np.diff(below.clip(0.25, 0.75)) * values[order]).sum()
    return centre, np.median(np.abs(values - centre))
