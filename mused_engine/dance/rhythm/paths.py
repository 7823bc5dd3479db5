"""The likeliest beats given each frame's evidence, and the likeliest bars given each beat's."""

import numba
import numpy as np

from mused_engine.arrays import Ints, Singles
from mused_engine.frames import likeliest_states

PERIODS = np.arange(12, 76)
"""Frames from one beat to the next: 250 down to 40 beats a minute."""
USUAL_PERIOD = 25
STEADINESS = 50.0
"""The cost of a change of period, for each unit of its logarithm."""
ODD_BAR_COST = 9.0
"""Of a bar that is longer or shorter than the rest. It takes a few bars' evidence to pay for one."""


def beat_path(evidence: Singles, period_scores: Singles) -> Ints:
    """The frames of the beats. `evidence` is log odds for each frame, and `period_scores` is (frames, PERIODS)."""
    steps = np.abs(np.log(PERIODS[:, None] / PERIODS))
    # A step of one frame is mostly rounding, and must not cost fast music more than slow.
    steps = np.where(np.abs(PERIODS[:, None] - PERIODS) == 1, np.minimum(steps, 0.5 / USUAL_PERIOD), steps)
    return _beat_path(evidence, period_scores, PERIODS, (STEADINESS * steps).astype(np.float32))


@numba.njit(cache=True, fastmath=True)
def _beat_path(evidence: Singles, period_scores: Singles, periods: Ints, costs: Singles) -> Ints:
    """A state is a beat's frame and the period that led to it. Scores are by time, so that no tempo gains by count."""
    frames, count = period_scores.shape
    best = np.zeros((frames, count))
    for frame in range(frames):
        for now in range(count):
            start = frame - periods[now]
            reached = 0.0
            if start >= 0:
                reached = best[start, 0] - costs[now, 0]
                for before in range(1, count):
                    reached = max(reached, best[start, before] - costs[now, before])
            share = min(periods[now], frame + 1) / USUAL_PERIOD
            best[frame, now] = reached + share * (evidence[frame] + period_scores[frame, now])
    top, frame, now = -1e30, 0, 0
    for period in range(count):
        for last in range(max(frames - periods[period], 0), frames):
            score = best[last, period] + (frames - 1 - last) / USUAL_PERIOD * period_scores[last, period]
            if score > top:
                top, frame, now = score, last, period
    beats = [frame]
    while frame >= periods[now]:
        frame -= periods[now]
        now = int(np.argmax(best[frame] - costs[now]))
        beats.append(frame)
    return np.array(beats[::-1])


def bar_path(chances: Singles) -> tuple[Ints, float]:
    """Each beat's place in its bar, and the path's score, given the log chance of each place for each beat."""
    in_turn = np.roll(np.eye(chances.shape[1], dtype=bool), 1, axis=0)
    return likeliest_states(chances, np.where(in_turn, 0, ODD_BAR_COST))
