"""Sequences of frames: where their runs are, and the likeliest state of each."""

import numba
import numpy as np

from mused_engine.arrays import Bools, Floats, Ints, Singles


def runs_of(marked: Bools) -> Ints:
    """A row for each unbroken run: where it starts and where it has ended."""
    return np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)


def run_starts(states: Ints) -> Ints:
    """Where each run of one state begins. No state is negative."""
    return np.flatnonzero(np.diff(states, prepend=-1))


def likeliest_states(scores: Singles, costs: Floats) -> tuple[Ints, float]:
    """The Viterbi path and its score. `scores` is (steps, states), and `costs` is (to, from)."""
    return _viterbi(scores.astype(np.float64, order="C"), costs, np.ones(len(scores)))


def steadiest(scores: Singles, change_costs: Floats) -> Ints:
    """The Viterbi path where every change of state into a step costs the same."""
    return _viterbi(scores.astype(np.float64, order="C"), 1 - np.eye(scores.shape[1]), change_costs)[0]


@numba.njit(cache=True)
def _viterbi(totals: Floats, costs: Floats, scales: Floats) -> tuple[Ints, float]:
    """`totals` begins as the scores. Each step multiplies the costs by its scale."""
    for step in range(1, len(totals)):
        for state in range(len(costs)):
            best = -np.inf
            for before in range(len(costs)):
                best = max(best, totals[step - 1, before] - scales[step] * costs[state, before])
            totals[step, state] += best
    states = np.full(len(totals), np.argmax(totals[-1]))
    for step in range(len(totals) - 1, 0, -1):
        states[step - 1] = np.argmax(totals[step - 1] - scales[step] * costs[states[step]])
    return states, totals[-1].max()
