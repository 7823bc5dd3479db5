"""The plain continuous HMM: a state for each note, with a Gaussian of variance 1 over the pitch of each frame.

A note that lasts r frames is left with probability 1/r. Two things are added to the published model: a path may start
at any note, and it is scored in the key that fits it best, which is the running mean of sung minus written pitch.
"""

from typing import NamedTuple

import numba
import numpy as np

from mused_engine.arrays import Bools, Ints, Singles
from mused_engine.audio.pitch import FRAME_S
from mused_engine.search.index import MelodyIndex
from mused_engine.search.methods.intervals import Fits, fits_of, tunes_of

# Every fourth pitch frame, 64 ms apart, is observed.
STRIDE = 4
# The model's u: how much the transitions count against the pitches. Chosen on the training hums.
TRANSITION_WEIGHT = 0.5
# A shorter note could never be held.
LEAST_FRAMES = 1.5
# A path that costs this much for each frame scores 0.
WORST_FRAME_COST = 5.0
UNREACHABLE = np.float32(1e9)
BLOCK_STATES = 4096


class Model(NamedTuple):
    """The states of all melodies, end to end. Repeated notes share one."""

    means: Singles
    stay_costs: Singles
    enter_costs: Singles  # of coming from the state before
    rows: Ints  # each state's first note, and then the number of notes


def model_of(index: MelodyIndex) -> Model:
    def build() -> Model:
        rows = np.flatnonzero(tunes.intervals.single)
        notes = index.notes[:]
        leave = 1 / np.maximum(np.add.reduceat(notes["duration_s"], rows) / (STRIDE * FRAME_S), LEAST_FRAMES)
        opens = np.isin(rows, index.bounds)
        stay_costs = np.where(np.roll(opens, -1), 0, -TRANSITION_WEIGHT * np.log1p(-leave))
        enter_costs = np.where(opens, UNREACHABLE, -TRANSITION_WEIGHT * np.log(np.roll(leave, 1)))
        return Model(notes["pitch"][rows], stay_costs, enter_costs, np.append(rows, len(notes)))

    tunes = tunes_of(index)
    return tunes.keep("hmm", build)


def match(model: Model, bounds: Ints, pitches: Singles, allowed: Bools) -> Fits:
    """Here each end is a state, not a row."""
    costs = np.empty_like(model.means)
    for start in range(0, len(costs), BLOCK_STATES):
        first, stop = max(start - len(pitches), 0), start + BLOCK_STATES
        table = _viterbi(model, first, stop, pitches, 2)
        costs[start:stop] = table[(len(pitches) - 1) % 2, 0, 1 + start - first :]
    return fits_of(costs, np.searchsorted(model.rows, bounds), allowed, worst=WORST_FRAME_COST * len(pitches))


def best_path(model: Model, pitches: Singles, last: int) -> Ints:
    """The state of each frame, on the path that ends in the state `last`."""
    first = max(last - len(pitches), 0)
    table = _viterbi(model, first, last + 1, pitches, len(pitches))
    states = [last]
    for frame in range(len(pitches) - 1, 0, -1):
        states.append(states[-1] - int(table[frame, 2, 1 + states[-1] - first]))
    return np.array(states[::-1])


@numba.njit(cache=True, fastmath=True)
def _viterbi(model: Model, first: int, stop: int, pitches: Singles, kept: int) -> Singles:
    """For the last `kept` frames, as a ring: each state's cost, its key, and whether it was just entered."""
    means = model.means[first:stop]
    stay_costs, enter_costs = model.stay_costs[first:stop], model.enter_costs[first:stop]
    table = np.zeros((kept, 3, len(means) + 1), np.float32)
    table[:, 0, 0] = UNREACHABLE
    for state in range(len(means)):
        table[0, 1, state + 1] = pitches[0] - means[state]
    for frame in range(1, len(pitches)):
        last, now = table[(frame - 1) % kept], table[frame % kept]
        last_costs, last_keys, costs, keys, entered = last[0], last[1], now[0], now[1], now[2]
        # Moving the key to the new mean takes back this share of the frame's squared error.
        share = np.float32(1 / (frame + 1))
        pitch, weight = pitches[frame], np.float32((1 - share) / 2)
        for state in range(len(means)):
            offset = pitch - means[state]
            stay_error, enter_error = offset - last_keys[state + 1], offset - last_keys[state]
            stay = last_costs[state + 1] + stay_costs[state] + weight * stay_error * stay_error
            enter = last_costs[state] + enter_costs[state] + weight * enter_error * enter_error
            error = enter_error if enter < stay else stay_error
            costs[state + 1], keys[state + 1] = min(stay, enter), offset - error + share * error
            entered[state + 1] = enter < stay
    return table
