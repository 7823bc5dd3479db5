"""What a passage asks of the player: a tuning, and a time for each pluck."""

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.guzheng.instrument import TUNINGS, Tuning, tuning_named
from mused_engine.score.passage import Passage

GRACE_S = 0.07


def tuning_for(passage: Passage, key: str | None) -> Tuning:
    """The tuning that `key` names, or else the one with most of the notes on open strings."""
    if key:
        return tuning_named(key)
    return max(TUNINGS.values(), key=lambda tuning: int(np.isin(passage.pitches, tuning.open_pitches).sum()))


def written_times(passage: Passage) -> Floats:
    """The onsets in seconds, with each grace note moved to where it is played."""
    times_s = passage.onsets_s.copy()
    lines = [name.rpartition(".")[0] for name in passage.ids]
    for row in np.flatnonzero(passage.durations_s == 0):
        first, last = np.searchsorted(passage.onsets_s, passage.onsets_s[row] + np.array([0, 1e-6]))
        together = [other for other in range(first, last) if lines[other] == lines[row]]
        left = {passage.ids[other] for other in together if other >= row and not passage.durations_s[other]}
        before_s = max((passage.durations_s[other] for other in together if other < row), default=0)
        times_s[row] += before_s - GRACE_S * len(left)
    return times_s
