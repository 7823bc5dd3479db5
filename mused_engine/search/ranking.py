"""From the cost of ending at each note to a list of tunes, with the copies of each folded into one entry."""

from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Ints, Singles
from mused_engine.search.index import MelodyIndex

# Two melodies are copies of one tune if they have this share of their runs of intervals in common, which is blind to
# key, tempo and repeats, and the hum fits both about equally, which tells rhythms apart.
RUN_INTERVALS = 4
COPY_SHARE = 0.8
COPY_COST = 2.0


@dataclass(frozen=True, eq=False)
class Tune:
    melody: int  # its place in the index
    last_state: int  # where the best path through it ends
    cost: float
    runs: Ints
    copies: list[int] = field(default_factory=list)


def rank(index: MelodyIndex, rows: Ints, costs: Singles, count: int) -> list[Tune]:
    """The best `count` different tunes. `costs` has an entry for each of `rows`."""
    # Rounding lets the earliest of equal passages win, whatever the order of the arithmetic was.
    costs = costs.round(2)
    edges = np.unique(np.searchsorted(rows, index.bounds))
    melodies, least = index.melodies_at(rows[edges[:-1]]), np.minimum.reduceat(costs, edges[:-1])
    tunes: list[Tune] = []
    for place in np.argsort(least, kind="stable"):
        melody, cost = int(melodies[place]), float(least[place])
        close = [tune for tune in tunes if cost - tune.cost <= COPY_COST]
        if len(tunes) == count and not close:
            break
        runs = _runs(index.notes[index.bounds[melody] : index.bounds[melody + 1]]["pitch"])
        if original := next((tune for tune in close if _alike(tune.runs, runs)), None):
            original.copies.append(melody)
        elif len(tunes) < count:
            last_state = edges[place] + costs[edges[place] : edges[place + 1]].argmin()
            tunes.append(Tune(melody, int(last_state), cost, runs))
    return tunes


def _runs(pitch: Singles) -> Ints:
    """Each different run of intervals as one number. The melody is read as a ring, as it would be if repeated."""
    intervals = np.diff(np.resize(pitch, len(pitch) + RUN_INTERVALS)).round().astype(np.int64)
    return np.unique(sliding_window_view(intervals, RUN_INTERVALS) @ 256 ** np.arange(RUN_INTERVALS))


def _alike(these: Ints, those: Ints) -> bool:
    needed = COPY_SHARE * max(len(these), len(those))
    return min(len(these), len(those)) >= needed and len(np.intersect1d(these, those, assume_unique=True)) >= needed
