"""The passages that fit a hum best, and a second opinion on them from a network that reads each whole alignment."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Ints, Singles
from mused_engine.networks.running import Network
from mused_engine.search.evidence import OWN_PIECES, evidence
from mused_engine.search.hmm import OUTSIDE, SKIP, SLURRED, Paths, best_paths, ending_costs, reach
from mused_engine.search.hum import Hum
from mused_engine.search.passages import Passages, rows_between
from mused_engine.search.spans import Observations
from mused_engine.search.states import states_of

# The song is seldom further down than this unless the hum is beyond recognition.
CANDIDATES = 100
# The log odds for a unit of an alignment's cost, or of the network's corrections to it.
ODDS_PER_COST = 0.3
# The network learnt from few hums, and on others it ranks best if only this share of its disagreement is heeded.
TRUST = 0.5


@dataclass(frozen=True, eq=False)
class Path:
    """The spans of the hum that were matched, in order, and the first and last note that each stands for."""

    spans: NDArray[np.void]
    first_notes: Ints
    last_notes: Ints


@dataclass(frozen=True, eq=False)
class Candidates:
    """The best passage of each of several melodies, in the library's order, and the hum's path through it."""

    heard: Observations
    passages: Passages
    sources: Ints  # for each note of `passages`, its place among all that were searched
    paths: Paths
    costs: Singles  # of the paths, as the network corrected them

    @property
    def log_odds(self) -> Singles:
        """That each is the tune."""
        return -ODDS_PER_COST * self.costs

    def path(self, candidate: int) -> Path:
        kinds, spans, notes = self.paths.kinds[candidate], self.paths.spans[candidate], self.paths.notes[candidate]
        begins = (kinds != SKIP) & (kinds != OUTSIDE) & (np.diff(spans, prepend=-1) != 0)
        last_notes = notes[begins].astype(np.int64)
        return Path(self.heard.spans[spans[begins]], last_notes - (kinds[begins] == SLURRED), last_notes)


def best_candidates(
    judge: Network, hum: Hum, heard: Observations, passages: Passages, bounds: Ints, count: int
) -> Candidates:
    """Melody `i` is the notes from `bounds[i]` to `bounds[i + 1]` of `passages`."""
    starts, stops = np.sort(best_passages(heard, ending_costs(heard, states_of(*passages)), bounds, count))
    chosen, edges = passages.cut(starts, stops)
    paths, table = aligned(hum, heard, chosen, edges)
    opinions = judge(table)[:, OWN_PIECES, 0].sum(axis=1)
    anchor = opinions[paths.costs.argmin()]
    costs = (paths.costs - anchor - TRUST * (opinions - anchor)).round(2)
    return Candidates(heard, chosen, rows_between(starts, stops), paths, costs)


def aligned(hum: Hum, heard: Observations, passages: Passages, bounds: Ints) -> tuple[Paths, Singles]:
    """The best path through each passage, and its evidence."""
    states = states_of(*passages)
    paths = best_paths(heard, states, bounds)
    return paths, evidence(hum, heard, passages, states, paths)


def best_passages(heard: Observations, costs: Singles, bounds: Ints, count: int) -> tuple[Ints, Ints]:
    """Where the best passage starts and stops in each of the `count` melodies with the least cost of ending."""
    # Rounding lets the earliest of equal passages win, whatever the order of the arithmetic was.
    costs = costs.round(2)
    melodies = np.argsort(np.minimum.reduceat(costs, bounds[:-1]), kind="stable")[:count]
    lasts = np.array([bounds[each] + costs[bounds[each] : bounds[each + 1]].argmin() for each in melodies])
    return np.maximum(lasts - reach(heard), bounds[melodies]), lasts + 1
