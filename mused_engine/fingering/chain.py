"""One hand's music as a chain of steps, each of which takes one label, and the best playable labelling of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mused_engine.arrays import Bools, Floats, Ints

UNLINKED, RISING, FALLING, REPEATED = range(4)
"""How a step follows the one before, which chooses its transfer matrix."""
FEATURE_VALUES = 32
"""Every input is a category from 0 to this, exclusive."""

_FORBIDDEN_ODDS, _FORBIDDEN_COST = 1e-30, 1e4
"""Finite, so that a teacher's marks can still be joined when they break a mask."""


@dataclass(frozen=True, eq=False)
class Chain:
    features: Ints  # steps x inputs, for the network
    symbols: Ints  # what the HMM observes
    links: Ints
    forbidden: Bools  # steps x the label before x this label
    given: Bools  # steps x labels: those that agree with the written marks
    comfort: Floats | None = None  # shaped like `forbidden`: log weights that the network's are added to

    def __len__(self) -> int:
        return len(self.symbols)

    @property
    def marked(self) -> Bools:
        return np.asarray(~self.given.all(1))


Model = Callable[[Chain], Floats]
"""Gives the log weight of each step's every pair of labels. The first step follows label 0."""


def decode(chain: Chain, model: Model) -> tuple[Ints, Floats]:
    """The likeliest playable labels that keep the marks, and the probability of each."""
    weights = model(chain)
    path = _viterbi(np.where(chain.given[:, None], weights - _FORBIDDEN_COST * chain.forbidden, -np.inf))
    return path, _marginals(chain, weights)[np.arange(len(path)), path]


def categories(columns: Sequence[ArrayLike]) -> Ints:
    return np.asarray(np.clip(np.column_stack(columns), 0, FEATURE_VALUES - 1), np.int64)


def shifted(values: Ints, by: int, fill: int = 0) -> Ints:
    """At each step, the value `by` steps later."""
    return np.pad(values, abs(by), constant_values=fill)[abs(by) + by :][: len(values)]


def links_of(rises: Ints, linked: Bools) -> Ints:
    return np.select([~linked, rises > 0, rises < 0], [UNLINKED, RISING, FALLING], REPEATED)


def _marginals(chain: Chain, weights: Floats) -> Floats:
    odds = np.exp(np.maximum(weights - weights.max((1, 2), keepdims=True), np.log(_FORBIDDEN_ODDS) / 2))
    odds *= np.where(chain.forbidden, _FORBIDDEN_ODDS, 1) * chain.given[:, None]
    forward, backward = np.empty(chain.given.shape), np.ones(chain.given.shape)
    before = np.eye(odds.shape[1])[0]
    for step, matrix in enumerate(odds):
        before = before @ matrix
        forward[step] = before = before / before.sum()
    for step in range(len(odds) - 1, 0, -1):
        after = odds[step] @ backward[step]
        backward[step - 1] = after / after.sum()
    both = forward * backward
    return np.asarray(both / both.sum(1, keepdims=True))


def _viterbi(gains: Floats) -> Ints:
    """`gains` becomes the best total through each pair."""
    best = gains[0, 0]
    for totals in gains[1:]:
        totals += best[:, None]
        best = totals.max(0)
    path = [int(best.argmax())]
    for came_from in gains[:0:-1].argmax(1).tolist():
        path.append(came_from[path[-1]])
    return np.array(path[::-1])
