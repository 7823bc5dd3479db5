"""Making one line out of notes that may overlap."""

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Floats
from mused_engine.score.melody import NOTE


def top_line(onsets_s: Floats, durations_s: Floats, pitches: Floats) -> NDArray[np.void]:
    """A melody's notes: the highest at each onset, in order, each cut off by the next. Empty notes are dropped."""
    steps_s = onsets_s[1:] - onsets_s[:-1]
    if not (durations_s.all() and (steps_s > 0).all()):
        order = np.lexsort((-pitches, onsets_s))
        order = order[durations_s[order] > 0]
        order = order[np.unique(onsets_s[order], return_index=True)[1]]
        onsets_s, durations_s, pitches = onsets_s[order], durations_s[order], pitches[order]
        steps_s = np.diff(onsets_s)
    notes = np.empty(len(onsets_s), NOTE)
    notes["onset_s"], notes["duration_s"], notes["pitch"] = onsets_s, durations_s, pitches
    notes["duration_s"][:-1] = np.minimum(durations_s[:-1], steps_s)
    return notes
