"""Fits the score of a match, in libraries of several sizes that do and do not hold the song."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from mused_engine.arrays import Floats, Singles
from mused_engine.corpus.drawing import one_of
from mused_engine.networks.running import Network
from mused_engine.search.confidence import signs
from mused_engine.search.rescoring import best_candidates
from mused_engine.search.spans import observe
from mused_engine.search.training.contests import RIVALS, Contest
from mused_engine.search.training.shelves import Shelf, joined

HUMS = 500
# The small libraries hold this many songs, drawn at random. The large one is the shelf that gave the rivals.
SMALL_LIBRARIES = (1, 6, 30)


def confidence_weights(
    judge: Network, contests: Sequence[Contest], shelves: Sequence[Shelf], rng: np.random.Generator
) -> Singles:
    cases = [
        case
        for place in rng.choice(len(contests), HUMS)
        for case in _cases(judge, contests[place], one_of(shelves, rng), rng)
    ]
    regression = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
    return np.asarray(regression.fit(*map(np.array, zip(*cases, strict=True))).coef_[0], np.float32)


def _cases(judge: Network, contest: Contest, shelf: Shelf, rng: np.random.Generator) -> Iterator[tuple[Floats, bool]]:
    """What was seen of the best match in each library, and whether it was right."""
    songs = rng.choice(len(shelf.names), max(SMALL_LIBRARIES), replace=False)
    drawn, edges = shelf.passages.cut(shelf.bounds[songs], shelf.bounds[songs + 1])
    bounds = np.append(contest.bounds[:-1], contest.bounds[-1] + edges)
    passages, _ = joined([contest.passages, drawn])
    candidates = best_candidates(judge, contest.hum, observe(contest.hum), passages, bounds, len(bounds))
    order = np.argsort(-candidates.log_odds)
    # 0 is its own song, then come the rivals, then the songs that were drawn.
    places = np.searchsorted(bounds, candidates.sources[candidates.paths.notes[order, 0]], side="right") - 1
    libraries = [(places > RIVALS) & (places <= RIVALS + size) for size in SMALL_LIBRARIES]
    for others in (*libraries, places > 0):
        for library in (others, others | (places == 0)):
            yield signs(candidates, order[library].tolist())[0], places[library][0] == 0
