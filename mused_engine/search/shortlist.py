"""Which passages of a large library are worth aligning with a hum."""

import numba
import numpy as np

from mused_engine.arrays import Ints
from mused_engine.search.hmm import reach
from mused_engine.search.index import MelodyIndex
from mused_engine.search.passages import rows_between
from mused_engine.search.sieve import Bytes, ending_scores
from mused_engine.search.spans import Observations

# A library of up to this many notes is aligned whole.
WHOLE_NOTES = 200_000
# Of a larger one, this many are aligned. At 72,000 songs, three times as many found almost no more training hums.
ALIGNED_NOTES = 40_000
# The full alignment may end this many notes later than the sieve's.
NOTES_AFTER = 4
# The best melodies get this many notes more on each side, since the sieve may prefer the wrong one of two verses.
LEADERS, LEADER_NOTES = 30, 200


def shortlist(index: MelodyIndex, heard: Observations) -> Ints:
    """The rows to align, in order: all of the allowed melodies, or the best passage of those most like the hum."""
    melodies = np.flatnonzero(index.allowed)
    starts, stops = index.bounds[melodies], index.bounds[melodies + 1]
    if (stops - starts).sum() <= WHOLE_NOTES:
        return rows_between(starts, stops)
    scores, ends = _peaks(ending_scores(heard, index.notes), starts, stops)
    order = np.argsort(~scores, kind="stable")
    margins = LEADER_NOTES * (np.arange(len(order)) < LEADERS)
    starts = np.maximum(starts[order], ends[order] - reach(heard) - margins)
    stops = np.minimum(stops[order], ends[order] + 1 + NOTES_AFTER + margins)
    taken = np.searchsorted(np.cumsum(stops - starts), ALIGNED_NOTES) + 1
    return np.sort(rows_between(starts[:taken], stops[:taken]))


@numba.njit(cache=True)
def _peaks(scores: Bytes, starts: Ints, stops: Ints) -> tuple[Bytes, Ints]:
    """The highest score in each stretch, and the first row that has it."""
    highest, rows = np.empty(len(starts), np.uint8), np.empty_like(starts)
    for stretch, start in enumerate(starts):
        # With the score above the place, a plain maximum finds both, and compiles to vectors.
        peak, stretch_scores = np.uint32(0), scores[start : stops[stretch]]
        for place in range(len(stretch_scores)):
            peak = max(peak, np.uint32(stretch_scores[place] << 24 | 0xFFFFFF - place))
        highest[stretch], rows[stretch] = peak >> 24, start + 0xFFFFFF - (peak & 0xFFFFFF)
    return highest, rows
