"""The three-stage note matcher: a fuzzy look-up of 4-note grams, a greedy match from each hit, then DTW on the best."""

from itertools import product

import numba
import numpy as np

from mused_engine.arrays import Bools, Ints
from mused_engine.search.methods import dtw
from mused_engine.search.methods.intervals import SEMITONE, WALL, Fits, Intervals, Shorts, Tunes, fits_of, semitones
from mused_engine.search.methods.segments import NONE, Codes, codes_of, segments_of

GRAM_INTERVALS = 3
# Wider intervals are filed as this many semitones. One more kind at each end holds their widened neighbours.
WIDEST = 14
KINDS = 2 * WIDEST + 3
# What to add to a gram's code to move each of its intervals by a semitone, or not. The exact gram comes first.
WIDENINGS = np.array(list(product((0, -1, 1), repeat=GRAM_INTERVALS))) @ KINDS ** np.arange(GRAM_INTERVALS)
# What the greedy match pays for an interval that has no partner.
GAP_COST = 2 * SEMITONE
MOST_ERROR = int(dtw.MOST_ERROR)
FINE_MELODIES = 500


def match(tunes: Tunes, query: Intervals, allowed: Bools) -> Fits:
    written = tunes.intervals
    grams = tunes.keep("ngram", lambda: segments_of(_symbols(written.single), length=GRAM_INTERVALS, kinds=KINDS))
    owners = tunes.keep("owners", lambda: np.repeat(np.arange(len(allowed), dtype=np.int32), np.diff(tunes.bounds)))
    codes = codes_of(_symbols(query.single), length=GRAM_INTERVALS, kinds=KINDS)
    costs, ends = np.where(allowed, WALL, 0), np.full(len(allowed), NONE)
    for widening, note in product(WIDENINGS.tolist(), range(GRAM_INTERVALS, len(codes))):
        hits = grams.rows[grams.starts[codes[note] + widening] : grams.starts[codes[note] + widening + 1]]
        _coarse(written.single, owners, hits, query.single, note, costs, ends)
    found = np.flatnonzero(ends != NONE)
    best = found[np.argsort(costs[found], kind="stable")[:FINE_MELODIES]]
    fits = Fits(np.zeros(len(allowed), np.float32), tunes.bounds[:-1].copy())
    fits.scores[best], fits.ends[best] = _fine(tunes, query, best, ends[best])
    return fits


def _symbols(steps: Shorts) -> Shorts:
    return np.where(steps == WALL, NONE, semitones(steps).clip(-WIDEST, WIDEST) + WIDEST + 1).astype(np.int16)


@numba.njit(cache=True)
def _coarse(written: Shorts, owners: Codes, hits: Codes, heard: Shorts, note: int, costs: Ints, ends: Ints) -> None:
    """Follow one path each way from every hit, and keep each melody's cheapest."""
    for row in hits:
        melody = owners[row]
        cost = min(abs(heard[note] - written[row]), MOST_ERROR)
        cost, end = _follow(written, heard, row, note, 1, cost, costs[melody])
        cost, _ = _follow(written, heard, row, note, -1, cost, costs[melody])
        if cost < costs[melody]:
            costs[melody], ends[melody] = cost, end


@numba.njit(inline="always")
def _follow(written: Shorts, heard: Shorts, row: int, note: int, way: int, cost: int, limit: int) -> tuple[int, int]:
    """Take the cheapest next step until the query ends, or the path costs too much to matter."""
    while 0 < note + way < len(heard) and cost < limit:
        if row + way == len(written) or written[row + way] == WALL:
            cost, note = cost + MOST_ERROR, note + way
            continue
        both = abs(heard[note + way] - written[row + way])
        only_written = abs(heard[note] - written[row + way]) + GAP_COST
        only_heard = abs(heard[note + way] - written[row]) + GAP_COST
        least = min(both, only_written, only_heard)
        cost += min(least, MOST_ERROR)
        note += way * (least == both or least != only_written)
        row += way * (least in (both, only_written))
    return cost, row


def _fine(tunes: Tunes, query: Intervals, melodies: Ints, ends: Ints) -> Fits:
    """DTW on the passage around each path. The passages are set end to end, with walls between them."""
    count = len(query.single)
    rows = ends[:, None] + np.arange(-2 * count, count // 2)
    inside = (rows >= tunes.bounds[melodies, None]) & (rows < tunes.bounds[melodies + 1, None])
    rows, bounds = rows[inside], np.append(0, inside.sum(axis=1).cumsum())
    single, double = (each[rows] for each in tunes.intervals)
    single[bounds[:-1]] = double[bounds[:-1]] = double[bounds[:-1] + 1] = WALL
    costs = dtw.ending_costs(Intervals(single, double), query)
    scores, places = fits_of(costs, bounds, np.ones(len(melodies), np.bool_), worst=dtw.worst_cost(query))
    return Fits(scores, rows[places])
