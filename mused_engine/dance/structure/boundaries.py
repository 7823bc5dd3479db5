"""Where sections start."""

from pathlib import Path

import numpy as np

from mused_engine.arrays import Ints, Singles
from mused_engine.dance.structure.cues import cues_of
from mused_engine.dance.structure.steps import Steps
from mused_engine.networks.running import shipped

FIRST_WEIGHTS, SECOND_WEIGHTS = (
    Path(__file__).with_name("weights") / f"{name}.safetensors" for name in ("first", "second")
)

SHORTEST_S, LONGEST_S = 4.0, 75.0
"""A teacher has no use for a shorter section. A longer one is cut where it changes most."""
BOUNDARY_GAIN = 0.5
"""In nats. A boundary that is only fairly likely is still worth marking."""
SQUARE_GAINS = {4: 0.7, 8: 1.0, 16: 0.7}
"""In nats, by the number of bars."""


def start_log_odds(steps: Steps) -> Singles:
    """A second network revises the first one's view of each step by its view of the places that repeat it."""
    cues, repeats = cues_of(steps)
    first = shipped(FIRST_WEIGHTS)(cues)
    return shipped(SECOND_WEIGHTS)(np.hstack([cues, first, first[repeats].reshape(len(cues), -1)]))[:, 0]


def section_starts(steps: Steps, log_odds: Singles) -> Ints:
    """The steps that best divide the track, from 0. Where there are bars, a section starts with one."""
    allowed = steps.on_downbeat | ~steps.on_beat if steps.on_downbeat.any() else np.ones(len(steps), bool)
    places = np.array([0, *np.flatnonzero(allowed[1:]) + 1, len(steps)])
    times_s, bars = steps.edges_s[places], np.append(0, steps.on_downbeat.cumsum())[places]
    gains = np.append(_gathered(log_odds, places[:-1]) + BOUNDARY_GAIN, 0)
    squareness = np.zeros(len(steps) + 1)
    for count, gain in SQUARE_GAINS.items():
        squareness[count : count + 1] = gain
    totals, came_from = np.full(len(places), -np.inf), np.zeros(len(places), int)
    totals[0] = 0
    for end in range(1, len(places)):
        stop = max(int(times_s.searchsorted(times_s[end] - SHORTEST_S, side="right")), 1)
        first = min(int(times_s.searchsorted(times_s[end] - LONGEST_S)), stop - 1)
        if times_s[end] >= SHORTEST_S:
            options = totals[first:stop] + squareness[bars[end] - bars[first:stop]]
            totals[end], came_from[end] = options.max() + gains[end], first + options.argmax()
    path = [came_from[-1]]
    while path[-1]:
        path.append(came_from[path[-1]])
    return np.asarray(places[path[::-1]])


def _gathered(log_odds: Singles, places: Ints) -> Singles:
    """Each place takes the odds of the steps nearest to it, since the bar lines may be out by a beat or two."""
    firsts = np.append(0, (places[:-1] + places[1:] + 1) // 2)
    return np.asarray(np.logaddexp.reduceat(log_odds, firsts))
