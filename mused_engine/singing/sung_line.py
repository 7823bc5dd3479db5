"""The notes of a passage that one voice sings."""

import numpy as np

from mused_engine.arrays import Ints
from mused_engine.score.passage import Passage
from mused_engine.score.tune.leading_voice import Texture, uncovered


def sung_rows(passage: Passage) -> Ints:
    """The rows that are on top when they begin, in order, without grace notes."""
    rows = np.lexsort((passage.pitches, passage.onsets_beats))
    rows = rows[passage.durations_beats[rows] > 0]
    onsets = passage.onsets_beats[rows]
    on_top = uncovered(Texture(onsets, onsets + passage.durations_beats[rows], passage.pitches[rows]))
    return rows[on_top & (np.diff(onsets, append=np.inf) > 0)]
