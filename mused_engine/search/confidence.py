"""Whether the best match is the tune, or only the least bad of the wrong ones."""

import numpy as np

from mused_engine.audio.pitch import FRAME_S
from mused_engine.errors import Notice
from mused_engine.search.hmm import Path
from mused_engine.search.hum import Hum
from mused_engine.search.spans import Observations

EMPTY_LIBRARY = Notice("search_empty_library", "There are no tunes to search. Add some to the library first.")
NO_SINGING = Notice("search_no_singing", "No singing was heard. Hum or sing closer to the microphone.")
TOO_SHORT = Notice("search_too_short", "That was too short to be sure. Hum for about ten seconds.")
NO_CONFIDENT_MATCH = Notice(
    "search_no_confident_match",
    "No confident match. The tune may not be in the library; try a longer passage, or another part of it.",
)

TUNES_WEIGHED = 5
# Less singing than this fits too many tunes.
LEAST_SINGING_S = 2.0


def judge(
    hum: Hum, heard: Observations, path: Path, costs: list[float], notes: int
) -> tuple[list[float], Notice | None]:
    """A score for each cost, and the doubt about the first, if any."""
    scores = [float(np.clip(1 - cost / heard.edge_costs[-1], 0, 1)) for cost in costs]
    if hum.voiced.sum() * FRAME_S < LEAST_SINGING_S:
        return scores, TOO_SHORT
    return scores, None if scores[0] > 0.7 else NO_CONFIDENT_MATCH
