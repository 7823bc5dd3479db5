"""Short stretches of contour as vectors that do not depend on key: what the index files and a hum looks up."""

import numpy as np
from numpy.typing import NDArray

# A window covers this many of its melody's mean notes, in this many steps.
WINDOW_NOTES = 7
DIMENSIONS = 16
# As in the alignment, a long note or rest is cut short, here to this many median notes.
LONGEST = 4

Reals = NDArray[np.floating]


def windows_at(pitch: Reals, lengths: Reals, starts: Reals, widths: Reals | float) -> NDArray[np.float32]:
    """The mean pitch in each step of each window on a line of held pitches, less the window's own mean."""
    times = np.append(0, np.cumsum(lengths, dtype=float))
    areas = np.append(0, np.cumsum(pitch * lengths, dtype=float))
    steps = np.asarray(widths)[..., None] / DIMENSIONS
    edges = starts[:, None] + steps * np.arange(DIMENSIONS + 1)
    # Past the end, the last pitch holds.
    means = np.diff(np.interp(edges, times, areas) + np.maximum(edges - times[-1], 0) * pitch[-1]) / steps
    return np.asarray(means - means.mean(axis=1, keepdims=True), np.float32)


def melody_windows(pitch: Reals, lengths: Reals) -> NDArray[np.float32]:
    """One window from the onset of each note. Lengths are in median notes."""
    lengths = np.minimum(lengths, LONGEST, dtype=float)
    return windows_at(pitch, lengths, np.cumsum(lengths) - lengths, WINDOW_NOTES * float(lengths.mean()))


def typical_windows(count: int) -> NDArray[np.float32]:
    """Windows on a random walk that moves as tunes do, mostly by step."""
    rng = np.random.default_rng(0)
    notes = count * WINDOW_NOTES
    pitch = np.cumsum(np.round(rng.laplace(0, 2.2, notes)))
    return melody_windows(pitch, rng.choice([0.5, 1, 1, 1, 2, 3], notes))[::WINDOW_NOTES]
