"""Edit distance: the fewest intervals to change, add or drop for the query to be a passage of the melody."""

import numba
import numpy as np

from mused_engine.arrays import Bools, Ints
from mused_engine.search.methods.intervals import SEMITONE, WALL, Fits, Intervals, Shorts, Tunes, fits_of

# Two intervals are the same if they are less than a semitone apart, so a sung one between two keys may be either.
SAME = SEMITONE - 1
WIDEST = 127 * SEMITONE


def match(tunes: Tunes, query: Intervals, allowed: Bools) -> Fits:
    steps = query.single[1:]
    same = np.abs(np.arange(-WIDEST, WIDEST + 1)[:, None] - steps) <= SAME
    masks = (same << np.arange(len(steps))).sum(axis=1)
    return fits_of(_distances(tunes.intervals.single, masks, len(steps)), tunes.bounds, allowed, worst=len(steps))


@numba.njit(cache=True)
def _distances(steps: Shorts, masks: Ints, count: int) -> Shorts:
    """Myers's bit-vector algorithm: a column of the table is two words, which mark where it rises and falls."""
    distances = np.empty(len(steps), np.int16)
    rises, falls, distance = -1, 0, count
    for row in range(len(steps)):
        if steps[row] == WALL:
            rises, falls, distance = -1, 0, count
        else:
            same = masks[min(max(steps[row] + WIDEST, 0), 2 * WIDEST)] | falls
            level = (((same & rises) + rises) ^ rises) | same
            grows, shrinks = falls | ~(level | rises), rises & level
            distance += (grows >> (count - 1) & 1) - (shrinks >> (count - 1) & 1)
            rises, falls = shrinks << 1 | ~(level | grows << 1), level & grows << 1
        distances[row] = distance
    return distances
