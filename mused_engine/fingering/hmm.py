"""A hidden Markov model whose states are labels. It fingers by itself, and it invents sequences to train on.

A symbol is emitted by a pair of labels, since it describes the move from one note to the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats, Ints
from mused_engine.fingering.chain import Chain

_UNSEEN_SYMBOLS = 2.0
"""The count that each pair of labels shares out among all symbols, in proportion to how common they are."""
_UNSEEN_LABEL = 0.1


@dataclass(frozen=True, eq=False)
class Hmm:
    transitions: Floats  # an axis for each earlier label, then the next
    emissions: Floats  # the label before x this label x symbol

    def __call__(self, chain: Chain) -> Floats:
        """Only the first order can weigh a chain."""
        weights = np.log(self.transitions * self.emissions[:, :, chain.symbols].transpose(2, 0, 1))
        weights[0] = np.log(np.exp(weights[0]).sum(0))
        return np.asarray(weights, np.float64)

    def sample(self, count: int, length: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """The symbols and the labels of `count` sequences."""
        order = self.transitions.ndim - 1
        warm_up = 4 * order  # by when the labels have forgotten their arbitrary start
        labels = np.zeros((warm_up + length, count), np.int64)
        for step in range(order, len(labels)):
            labels[step] = _draw(self.transitions[tuple(labels[step - order : step])], rng)
        symbols = [_draw(self.emissions[labels[step - 1], labels[step]], rng) for step in range(warm_up, len(labels))]
        return np.array(symbols).T, labels[warm_up:].T


def count_hmm(chains: Iterable[Chain], symbol_count: int, *, order: int = 1) -> Hmm:
    """Counted wherever neighbouring steps are all marked."""
    listed = list(chains)
    size = listed[0].given.shape[1]
    # A gap after each chain keeps the end of one from leading to the start of the next.
    labels = np.concatenate([[*np.where(c.given.sum(1) == 1, c.given.argmax(1), -1), -1] for c in listed])
    symbols = np.concatenate([[*chain.symbols, 0] for chain in listed])

    runs = sliding_window_view(np.append(labels, [-1] * order), order + 1)  # There may be fewer steps than one run.
    transitions = np.full((size,) * (order + 1), _UNSEEN_LABEL)
    np.add.at(transitions, tuple(runs[(runs >= 0).all(1)].T), 1)

    paired = np.flatnonzero((labels[:-1] >= 0) & (labels[1:] >= 0))
    common = _shares(np.bincount(symbols, minlength=symbol_count).astype(np.float64) + _UNSEEN_LABEL)
    emissions = np.tile(_UNSEEN_SYMBOLS * common, (size, size, 1))
    np.add.at(emissions, (labels[paired], labels[paired + 1], symbols[paired + 1]), 1)
    return Hmm(_shares(transitions), _shares(emissions))


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(-1, keepdims=True))


def _draw(shares: Floats, rng: np.random.Generator) -> Ints:
    return np.asarray((shares.cumsum(1)[:, :-1] < rng.random((len(shares), 1))).sum(1))
