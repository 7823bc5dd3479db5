"""Notes by a network that marks, frame by frame, where they start and end and which frames carry their pitch."""

from pathlib import Path

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import expit, log_expit

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.pitch import FRAME_S
from mused_engine.frames import runs_of
from mused_engine.singing.sounds import Voice

VERSION = "1"
WEIGHTS = Path(__file__).with_name("weights") / "neural.safetensors"
ONSET, OFFSET, SOUNDING, ON_PITCH = OUTPUTS = range(4)
"""The network's outputs, as log odds."""

ONSET_CHANCE = 0.3
SHORTEST_FRAMES = 4
UNANNOUNCED_FRAMES = 10
"""Sound that lasts this long outside every note is a note too, though it crept in with no onset."""
SOUNDING_WEIGHT = 0.3
"""In choosing an end. Neighbouring frames say much the same, so each counts for less than the offset's own mark."""
ON_PITCH_POWER = 2


def notes_of(marks: Singles, voice: Voice) -> Floats:
    """A row for each note: onset and offset in seconds, and pitch."""
    chances = expit(marks[:, ONSET])
    peaks = np.flatnonzero((chances > ONSET_CHANCE) & (chances == maximum_filter1d(chances, 2 * SHORTEST_FRAMES + 1)))
    starts = np.union1d(peaks, _unannounced(marks, peaks))
    heed = expit(marks[:, ON_PITCH].astype(np.float64)) ** ON_PITCH_POWER + 1e-9
    notes = []
    for start, limit in zip(starts, np.append(starts, len(marks))[1:], strict=True):
        end = start + _length(marks[start : limit + 1])
        if end - start >= SHORTEST_FRAMES and voice.steadiness[start:end].any():
            notes.append([_centre(chances, start), end, voice.centre(start, end, heed[start:end])[0]])
    rows = np.array(notes).reshape(-1, 3)
    rows[:-1, 1] = np.minimum(rows[:-1, 1], rows[1:, 0])
    return np.asarray(rows * (FRAME_S, FRAME_S, 1))


def _length(marks: Singles) -> int:
    """Of a note that starts with these frames and ends within them."""
    worth = SOUNDING_WEIGHT * marks[:-1, SOUNDING].cumsum() + log_expit(marks[1:, OFFSET])
    return int(worth.argmax()) + 1 if len(worth) else 0


def _unannounced(marks: Singles, peaks: Ints) -> Ints:
    sounding = maximum_filter1d(marks[:, SOUNDING], 3) > 0
    starts, ends = runs_of(sounding).T
    next_peaks = np.append(peaks, len(marks))[np.searchsorted(peaks, starts - UNANNOUNCED_FRAMES)]
    return np.asarray(starts[np.minimum(ends, next_peaks) - starts > UNANNOUNCED_FRAMES])


def _centre(chances: Singles, peak: int) -> float:
    """Where a peak lies between frames."""
    around = np.arange(max(peak - 2, 0), min(peak + 3, len(chances)))
    return float(np.average(around, weights=chances[around] + 1e-9))
