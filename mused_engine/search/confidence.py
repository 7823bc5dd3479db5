"""Whether the best match is the tune, or only the least bad of the wrong ones."""

import numpy as np

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.pitch import FRAME_S
from mused_engine.errors import Notice
from mused_engine.search.hum import Hum
from mused_engine.search.model import shipped_model
from mused_engine.search.rescoring import Candidates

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
# The rival is the last of this many tunes, since the next few may be variants of the right one. It is taken to have
# at least these log odds, which also stand in for it in a library too small to have one.
TUNES_WEIGHED = 5
LEAST_RIVAL_LOG_ODDS = -6.0
# More different pitches than this make a match no surer.
MOST_PITCHES = 6
# Likelier than not. Any stricter, few hums from the middle of a song would be called confident.
CONFIDENT_SCORE = 0.5


def judge(hum: Hum, candidates: Candidates, ranked: list[int]) -> tuple[list[float], Notice | None]:
    """A score for each of the ranked candidates, and the doubt about the first."""
    scores = np.exp(-np.logaddexp(0, -(signs(candidates, ranked) @ shipped_model().confidence)))
    too_short = hum.voiced.sum() * FRAME_S < LEAST_SINGING_S
    if too_short or np.count_nonzero(np.diff(_pitches(candidates, ranked[0]))) < LEAST_CHANGES:
        # However well so little fits, its score must not read as a confident one.
        return (scores * CONFIDENT_SCORE / 2).tolist(), TOO_SHORT if too_short else NO_CONFIDENT_MATCH
    return scores.tolist(), None if scores[0] >= CONFIDENT_SCORE else NO_CONFIDENT_MATCH


def signs(candidates: Candidates, ranked: list[int]) -> Floats:
    """A row for each ranked candidate, of what a logistic regression for "this is the tune" weighs."""
    log_odds = candidates.log_odds[ranked]
    rival = log_odds[TUNES_WEIGHED - 1 :].max(initial=LEAST_RIVAL_LOG_ODDS)
    pitches = min(len(np.unique(_pitches(candidates, ranked[0]))), MOST_PITCHES)
    return np.column_stack(np.broadcast_arrays(1.0, log_odds, rival, pitches))


def _pitches(candidates: Candidates, candidate: int) -> Singles:
    return candidates.passages.pitch[candidates.path(candidate).last_notes]
