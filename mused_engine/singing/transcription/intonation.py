"""The semitones that a singer meant, whose do lies anywhere between the piano's keys and moves as they go."""

import numpy as np

from mused_engine.arrays import Floats, Ints

STEPS = 10
"""To a semitone, in the search for do."""
DOS = np.arange(12 * STEPS) / STEPS
DEGREE_COSTS = np.array([0, 3, 0, 3, 0, 0.6, 2.6, 0, 2.6, 0, 2.6, 0.6])
"""In nats, for each semitone above do. Fa and ti are rarer than the five of the pentatonic scale."""
UNEVEN_SEMITONES = 0.27
"""How far an untrained singer's notes lie from their own scale."""
MOVES = np.arange(-2, 3)
MOVE_COSTS = np.array([4.0, 1.5, 0, 1.5, 4.0])
"""For do moving by so many steps from one note to the next."""
NEW_KEY_COST = 14.0
"""For moving by a whole number of semitones, which changes the scale and leaves the tuning alone."""
TELLING_S = 0.25
"""A shorter note is mostly glide, and says less about the tuning."""


def intended_pitches(pitches: Floats, durations_s: Floats) -> Ints:
    """MIDI numbers, in the key nearest to where the singer began."""
    above_do = pitches[:, None] - DOS
    below = np.floor(above_do).astype(np.int64)
    costs = [((above_do - at) / UNEVEN_SEMITONES) ** 2 / 2 + DEGREE_COSTS[at % 12] for at in (below, below + 1)]
    path = _path_of_do(np.minimum(*costs) * np.minimum(durations_s / TELLING_S, 1)[:, None])
    sharpness = np.unwrap(DOS[path] % 1, period=1)
    sharpness -= np.rint(sharpness[0])
    degrees = (below + (costs[1] < costs[0]))[np.arange(len(path)), path]
    return np.asarray(degrees + np.rint(DOS[path] - sharpness), np.int64)


def _path_of_do(costs: Floats) -> Ints:
    """For each note, an index into DOS."""
    places = np.arange(len(DOS))
    sources = (places[:, None] + np.append(MOVES, np.arange(1, 12) * STEPS)) % len(DOS)
    source_costs = np.append(MOVE_COSTS, np.full(11, NEW_KEY_COST))
    total, came_from = costs[0], []
    for cost in costs[1:]:
        options = total[sources] + source_costs
        came_from.append(sources[places, options.argmin(1)])
        total = options.min(1) + cost
    path = [total.argmin()]
    for source in reversed(came_from):
        path.append(source[path[-1]])
    return np.array(path[::-1])
