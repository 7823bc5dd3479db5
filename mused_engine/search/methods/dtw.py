"""Dynamic time warping of intervals, with a free start and end in the melody.

A step advances one or two notes on each side and compares the intervals that it spans, so an added, a dropped and a
wrong note each cost one warp.
"""

import numba
import numpy as np

from mused_engine.arrays import Bools, Ints
from mused_engine.search.methods.intervals import SEMITONE, WALL, Fits, Intervals, Shorts, Tunes, fits_of

# No interval is more wrong than this, so that one wild note cannot outweigh the rest.
MOST_ERROR = np.int16(3 * SEMITONE)
WARP_COST = np.int16(2 * SEMITONE)
UNREACHABLE = np.int16(WALL)
# Notes of the query and of the melody, with the plain step first.
STEPS = ((1, 1), (1, 2), (2, 1), (2, 2))
# The table for this many notes stays in the processor's cache.
BLOCK_NOTES = 2048


def match(tunes: Tunes, query: Intervals, allowed: Bools) -> Fits:
    return fits_of(ending_costs(tunes.intervals, query), tunes.bounds, allowed, worst=worst_cost(query))


def worst_cost(query: Intervals) -> int:
    return int(WARP_COST) * (len(query.single) - 1)


def ending_costs(melodies: Intervals, query: Intervals) -> Shorts:
    """For each note of the melodies, the cost of the best path that ends there."""
    costs, reach = np.empty_like(melodies.single), 2 * len(query.single)
    for start in range(0, len(costs), BLOCK_NOTES):
        first, stop = max(start - reach, 0), start + BLOCK_NOTES
        table = _table(melodies.single[first:stop], melodies.double[first:stop], *query)
        costs[start:stop] = table[-1, 2 + start - first :]
    return costs


def best_path(passage: Intervals, query: Intervals) -> tuple[Ints, Ints]:
    """The notes of the query, and those of the passage that they stand for."""
    table = _table(*passage, *query)
    note, place = len(query.single) - 1, int(table[-1, 2:].argmin())
    pairs = [(note, place)]
    while note and place:
        costs = {
            (notes, places): int(table[note + 1 - notes, place + 2 - places])
            + _error(query[notes - 1][note], passage[places - 1][place])
            + (WARP_COST if notes + places > 2 else 0)
            for notes, places in STEPS
            if notes <= note and places <= place
        }
        notes, places = min(costs, key=costs.__getitem__)
        note, place = note - notes, place - places
        pairs.append((note, place))
    notes_on_path, places_on_path = np.array(pairs[::-1]).T
    return notes_on_path, places_on_path


@numba.njit(cache=True)
def _error(heard: np.int16, written: np.int16) -> np.int16:
    # Narrowing each result lets the compiler work on sixteen notes at once.
    error = min(np.int16(abs(np.int16(heard - written))), MOST_ERROR)
    return UNREACHABLE if written == UNREACHABLE else error


@numba.njit(cache=True)
def _table(single: Shorts, double: Shorts, heard_single: Shorts, heard_double: Shorts) -> Shorts:
    """`table[i + 1, j + 2]` is the cost of the query up to its note i, ending on note j."""
    table = np.empty((len(heard_single) + 1, len(single) + 2), np.int16)
    table[0], table[1] = UNREACHABLE, 0
    table[:, :2] = UNREACHABLE
    for note in range(1, len(heard_single)):
        before, last, now = table[note - 1], table[note], table[note + 1]
        one, two = heard_single[note], heard_double[note]
        for at in range(len(single)):
            plain = np.int16(last[at + 1] + _error(one, single[at]))
            dropped = np.int16(last[at] + _error(one, double[at]))
            added = np.int16(before[at + 1] + _error(two, single[at]))
            wrong = np.int16(before[at] + _error(two, double[at]))
            now[at + 2] = min(plain, np.int16(min(dropped, added, wrong) + WARP_COST), UNREACHABLE)
    return table
