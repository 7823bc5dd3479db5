"""How early or late each note was, against the tempo that the performer was keeping around it."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Bools, Floats

NEIGHBOURS = 6
"""The beat at a note is fitted to this many notes on each side: enough to outvote a slip, few enough for rubato."""
STOP_S = 1.0
"""A wait this much longer than written, and longer than two ordinary notes, is a stop. The beat starts afresh."""
ON_TIME_S, ON_TIME_SHARE = 0.09, 0.2
"""A note is on time within this long, or this share of an ordinary note if that is longer."""


@dataclass(frozen=True, eq=False)
class Timing:
    late_s: Floats
    leeway_s: float
    stops: Bools  # the performer stopped before this note
    stretch: Floats  # performed over written time, at each note


def timing_of(written_s: Floats, heard_s: Floats, *, resumed: Bools) -> Timing:
    """Onsets in written order. `resumed` marks those that do not follow on from the one before, the first included."""
    follows = ~resumed[1:]
    written_gaps_s, gaps_s = np.diff(written_s), np.diff(heard_s)
    overall = np.median(gaps_s[follows] / written_gaps_s[follows]) if follows.any() else 1.0
    ordinary_s = float(np.median(gaps_s[follows])) if follows.any() else 0.0
    waits_s = gaps_s - overall * written_gaps_s
    stops = np.append(False, follows & (waits_s > np.maximum(max(STOP_S, 2 * ordinary_s), gaps_s / 2)))

    count, runs = len(heard_s), (resumed | stops).cumsum()
    around = np.arange(count)[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    inside = (around == around.clip(0, count - 1)) & (runs[around.clip(0, count - 1)] == runs[:, None])
    around = around.clip(0, count - 1)
    written, heard = (
        written_s[around] - written_s[:, None],
        np.where(inside, heard_s[around] - heard_s[:, None], np.nan),
    )
    # Theil and Sen's line, which one misplaced note cannot bend.
    left, right = np.triu_indices(2 * NEIGHBOURS + 1, 1)
    slopes = (heard[:, right] - heard[:, left]) / np.maximum(written[:, right] - written[:, left], 1e-9)
    stretch = np.nanmedian(np.column_stack([slopes, np.full(count, overall)]), axis=1)
    late_s = -np.nanmedian(heard - stretch[:, None] * written, axis=1)
    return Timing(late_s, max(ON_TIME_S, ON_TIME_SHARE * ordinary_s), stops, stretch)
