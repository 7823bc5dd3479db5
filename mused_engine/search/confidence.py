"""Whether the best match is the tune, or only the least bad of the wrong ones."""

import numpy as np

from mused_engine.audio.pitch import FRAME_S
from mused_engine.errors import Notice
from mused_engine.search.hum import Hum
from mused_engine.search.spans import Observations
from mused_engine.search.states import Floats32

EMPTY_LIBRARY = Notice("search_empty_library", "There are no tunes to search. Add some to the library first.")
NO_SINGING = Notice("search_no_singing", "No singing was heard. Hum or sing closer to the microphone.")
TOO_SHORT = Notice("search_too_short", "That was too short to be sure. Hum for about ten seconds.")
NO_CONFIDENT_MATCH = Notice(
    "search_no_confident_match",
    "No confident match. The tune may not be in the library; try a longer passage, or another part of it.",
)

# Less singing than this fits too many tunes.
LEAST_SINGING_S = 2.0
# An engine or an alarm fits repeated notes perfectly. A tune changes pitch at least this often.
LEAST_CHANGES = 4
# The score is a logistic regression for "this is the tune", fitted on the training hums against libraries of 1 to
# 2,200 songs, with and without their own. It weighs the cost of the match, in all and for each note; the cost of the
# best melody imaginable; the lead over a rival; and the number of different pitches, up to a limit.
BIAS, COST_WEIGHT, NOTE_COST_WEIGHT, IDEAL_WEIGHT, LEAD_WEIGHT, PITCHES_WEIGHT = (
    -4.84,
    -0.287,
    -1.02,
    0.56,
    0.322,
    0.413,
)
IDEAL_NOTE_COST, MOST_LEAD, MOST_PITCHES = 0.5, 15, 6
# The rival is the last of this many tunes, since the next few may be variants of the right one. In a library too
# small to have one, it is taken to cost this share of leaving the whole hum unexplained.
TUNES_WEIGHED = 5
ABSENT_RIVAL_SHARE = 0.6
CONFIDENT_SCORE = 0.73


def judge(hum: Hum, heard: Observations, matched: Floats32, costs: list[float]) -> tuple[list[float], Notice | None]:
    """A score for each of the ranked costs, and the doubt about the first, whose written pitches are `matched`."""
    cost = np.array(costs)
    rival = costs[TUNES_WEIGHED - 1] if len(costs) >= TUNES_WEIGHED else ABSENT_RIVAL_SHARE * heard.edge_costs[-1]
    log_odds = (
        BIAS
        + (COST_WEIGHT + NOTE_COST_WEIGHT / len(matched)) * cost
        + IDEAL_WEIGHT * _ideal_cost(heard)
        + LEAD_WEIGHT * np.minimum(rival - cost, MOST_LEAD)
        + PITCHES_WEIGHT * min(len(np.unique(matched)), MOST_PITCHES)
    )
    scores = np.exp(-np.logaddexp(0, -log_odds))
    too_short = hum.voiced.sum() * FRAME_S < LEAST_SINGING_S
    if too_short or np.count_nonzero(np.diff(matched)) < LEAST_CHANGES:
        # However well so little fits, its score must not read as a confident one.
        return (scores * CONFIDENT_SCORE / 2).tolist(), TOO_SHORT if too_short else NO_CONFIDENT_MATCH
    return scores.tolist(), None if scores[0] >= CONFIDENT_SCORE else NO_CONFIDENT_MATCH


def _ideal_cost(heard: Observations) -> float:
    """The cost of the cheapest division of the hum into notes, were each just what the melody has."""
    least = [0.0] + [np.inf] * len(heard.skip_costs)
    for start, end, cost in heard.spans[["start", "end", "cost"]].tolist():
        least[end] = min(least[end], least[start] + cost + IDEAL_NOTE_COST)
    return least[-1]
