"""One-sided continuous matching (OSCM) of contour segments.

The query's segments are looked up in order. A hit continues a chain if it lies further on in the same melody, and as
far on as it is in the query, give or take one note, which is a shift. With m segments in the query,

    similarity = the most, over all chains, of (hits - shifts / 2) / m.
"""

import numba
import numpy as np

from mused_engine.arrays import Bools, Ints
from mused_engine.search.methods.intervals import WALL, Fits, Intervals, Shorts, Tunes, semitones
from mused_engine.search.methods.segments import NONE, Codes, codes_of, segments_of

# For each number of levels, the intervals in semitones at which the next level begins: down, same and up, or those
# with steps told apart from leaps.
LEVEL_EDGES = {3: (0, 1), 5: (-2, 0, 1, 3)}
HIT, SHIFT = 2, 1


def match(tunes: Tunes, query: Intervals, allowed: Bools, *, length: int = 3, levels: int = 5) -> Fits:
    """A segment is `length` intervals long."""
    segments = tunes.keep(
        ("oscm", length, levels),
        lambda: segments_of(_contour(tunes.intervals.single, levels), length=length, kinds=levels),
    )
    codes = codes_of(_contour(query.single, levels), length=length, kinds=levels)[length:]
    points, ends = _chains(*segments, tunes.bounds, codes)
    return Fits((points * allowed / (HIT * max(len(codes), 1))).astype(np.float32), ends)


def _contour(steps: Shorts, levels: int) -> Shorts:
    return np.where(steps == WALL, NONE, np.digitize(semitones(steps), LEVEL_EDGES[levels])).astype(np.int16)


@numba.njit(cache=True)
def _chains(starts: Ints, rows: Codes, bounds: Ints, codes: Codes) -> tuple[Ints, Ints]:
    """The points of each melody's best chain, and the row at which the query would end."""
    count = len(codes)
    best, ends = np.zeros(len(bounds) - 1, np.int64), bounds[:-1].copy()
    # A chain is filed under the row at which it would end the query. Melodies are spaced out, so none joins another.
    chains = np.zeros(bounds[-1] + (count + 1) * len(bounds), np.uint8)
    for segment in range(count):
        melody, left = 0, count - 1 - segment
        # A hit is filed one turn late, so that its neighbour does not count the same segment twice.
        last_place, last_points = 0, 0
        for row in rows[starts[codes[segment]] : starts[codes[segment] + 1]]:
            while bounds[melody + 1] <= row:
                melody += 1
            place = row + left + (count + 1) * melody
            points = HIT + int(max(chains[place], np.int64(max(chains[place - 1], chains[place + 1])) - SHIFT))
            chains[last_place] = last_points
            last_place, last_points = place, points
            if points > best[melody]:
                best[melody], ends[melody] = points, min(row + left, bounds[melody + 1] - 1)
        chains[last_place] = last_points
    return best, ends
