"""Sequences of frames: where their runs are, and the likeliest state of each."""

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.audio.spectra import Ints, Singles


def runs_of(marked: NDArray[np.bool_]) -> Ints:
    """A row for each unbroken run: where it starts and where it has ended."""
    return np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)


@numba.njit(cache=True)
def likeliest_states(scores: Singles, costs: NDArray[np.float64]) -> tuple[Ints, float]:
    """The Viterbi path and its score. `scores` is (steps, states), and `costs` is (to, from)."""
    best = scores.astype(np.float64)
    for step in range(1, len(best)):
        for state in range(len(costs)):
            best[step, state] += np.max(best[step - 1] - costs[state])
    states = np.full(len(best), np.argmax(best[-1]))
    for step in range(len(best) - 1, 0, -1):
        states[step - 1] = np.argmax(best[step - 1] - costs[states[step]])
    return states, best[-1].max()
