"""Finding the beat and the bar in notes that were timed by a clock.

A Viterbi search gives each onset a place within its beat and a tempo, which may drift. Costs are in nats.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mused_engine.arrays import Floats
from mused_engine.score.model import DEFAULT_BPM

_TOGETHER_S = 0.05
"""Onsets this close are one chord."""
_BEATS_S = np.geomspace(0.3, 1.25, 58)
_TEMPO_COST = 2.0 * np.log(_BEATS_S / 0.62) ** 2
"""Paid at every onset. Without it the fastest tempo would win, since that puts every note on a beat."""
_TEMPO_STEP_COST = 1.5
_PLACES = np.array([0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4])
_PLACE_COST = np.array([0, 1.8, 2.2, 0.7, 1.9, 1.4])
_SHIFTS = (_PLACES[None, :, None] - _PLACES[:, None, None]) % 1  # from each place to each place
_JITTER_S, _JITTER_SHARE = 0.02, 0.025
"""How far a player strays in the time from one note to the next: a constant, and a share of that time."""
_MISFIT_COST = 7.0
"""The most that one onset can cost, so that an ornament or a pause does not drag the tempo with it."""
_THREE_TIME_MARGIN = 1.05
"""Bars of four are far commoner, so bars of three must show stronger downbeats."""


@dataclass(frozen=True)
class Pulse:
    """Moments whose place in the beat is known. The first beat is 0."""

    times_s: Floats
    beats: Floats
    bpm: float

    def beats_at(self, times_s: ArrayLike) -> Floats:
        times = np.asarray(times_s, np.float64)
        outside_s = times - np.clip(times, self.times_s[0], self.times_s[-1])
        return np.asarray(np.interp(times, self.times_s, self.beats) + outside_s * self.bpm / 60)


def find_pulse(onsets_s: Floats) -> Pulse:
    times_s = np.unique(onsets_s)
    times_s = times_s[np.diff(times_s, prepend=-np.inf) > _TOGETHER_S]
    if len(times_s) < 2:
        return Pulse(times_s, np.zeros(1), DEFAULT_BPM)
    gaps_s = np.diff(times_s)
    places, tempos = _best_path(gaps_s)
    shifts = np.diff(_PLACES[places]) % 1
    steps = shifts + np.maximum(np.round(gaps_s / _BEATS_S[tempos[1:]] - shifts), 0)
    beats = np.round(12 * (_PLACES[places[0]] + np.concatenate(([0], np.cumsum(steps))))) / 12
    # Only notes on the beat pin the time down. Those between keep their proportions, for the grid to judge.
    pinned = np.flatnonzero(places == 0)
    pinned = pinned[np.unique(beats[pinned], return_index=True)[1]]
    if len(pinned) < 2:
        return Pulse(times_s[:1], beats[:1], float(60 / _BEATS_S[tempos[0]]))
    return Pulse(times_s[pinned], beats[pinned], float(60 * np.ptp(beats[pinned]) / np.ptp(times_s[pinned])))


def _best_path(gaps_s: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each onset's index into the places and into the tempos."""
    shape = (len(gaps_s), len(_PLACES), len(_BEATS_S))
    came_from, tempo_steps = np.empty(shape, np.int8), np.empty(shape, np.int8)
    following_s = np.append(gaps_s, gaps_s.max())
    options = np.full((3, *shape[1:]), np.inf)

    def onset_cost(index: int) -> Floats:
        # A long note is the more likely to start on a beat.
        weight = np.clip(0.5 + following_s[index] / _BEATS_S, 0, 2)
        return np.asarray(_PLACE_COST[:, None] * weight + _TEMPO_COST)

    cost = onset_cost(0)
    for index, gap_s in enumerate(gaps_s):
        options[0, :, 1:], options[2, :, :-1] = cost[:, :-1] + _TEMPO_STEP_COST, cost[:, 1:] + _TEMPO_STEP_COST
        options[1] = cost
        tempo_steps[index] = options.argmin(0) - 1
        whole_beats = gap_s / _BEATS_S - _SHIFTS
        error_s = (whole_beats - np.maximum(np.round(whole_beats), 0)) * _BEATS_S
        misfit = np.minimum(0.5 * (error_s / (_JITTER_S + _JITTER_SHARE * gap_s)) ** 2, _MISFIT_COST)
        moves = options.min(0)[:, None] + misfit
        came_from[index] = moves.argmin(0)
        cost = moves.min(0) + onset_cost(index + 1)
    place, tempo = divmod(int(cost.argmin()), len(_BEATS_S))
    path = [(place, tempo)]
    for index in reversed(range(len(gaps_s))):
        place = int(came_from[index, place, tempo])
        tempo += int(tempo_steps[index, place, tempo])
        path.append((place, tempo))
    places, tempos = np.array(path[::-1]).T
    return places, tempos


def find_bar(onsets_beats: Floats, durations_beats: Floats) -> tuple[int, int]:
    """The beats in a bar, and the first beat that is a downbeat: long notes tend to start on one."""
    nearest = np.round(onsets_beats).astype(np.int64)
    weights = np.clip(durations_beats, 0.25, 3) * (np.abs(onsets_beats - nearest) < 1 / 8)
    weights[0] *= 2  # Most tunes start on a downbeat.
    three, four = (np.bincount(nearest % beats, weights, beats) * beats for beats in (3, 4))
    if three.max() > _THREE_TIME_MARGIN * four.max():
        return 3, int(three.argmax())
    return 4, int(four.argmax())
