"""How comfortable each change of piano fingers is, from the shape of the hand alone.

Editors print a finger mostly where the hand moves, so a network that learns from them moves it too readily. This
counterweight favours keeping it still. Pitches rise away from the thumb, in either hand.
"""

import numpy as np

from mused_engine.arrays import Bools, Floats, Ints

_WEIGHT = 2.0
"""In nats. This and the costs below were chosen on the training scores."""
_FINGER_STEPS = np.arange(5) - np.arange(5)[:, None]
_WITH_THUMB = (np.arange(5) == 0) != (np.arange(5)[:, None] == 0)
_UPPER_SPANS = np.array([[0, 9, 11, 12, 14], [0, 0, 4, 6, 9], [0, 0, 0, 3, 6], [0, 0, 0, 0, 4], [0, 0, 0, 0, 0]])
_SPANS_SEMITONES = _UPPER_SPANS + _UPPER_SPANS.T
"""How far each two fingers can stretch."""
_STRETCH_SHARE = np.where(_WITH_THUMB, 0.3, 0.65)
"""Stretching costs this share of moving the hand as far."""
_JUMP_COST, _OVERSTRETCH_COST = 0.3, 0.9
"""Beyond the fingers' span: between notes, and within a chord."""
_AFTER_REST_SHARE = 0.6
_BLACK_KEY_COSTS = np.array([0.5, 0, 0, 0, 0.2])


def degrees(semitones: Ints) -> Ints:
    """Roughly the scale steps, which is the fingers, that an interval spans."""
    return np.asarray(np.round(semitones * 7 / 12), np.int64)


def comfort_of(rises: Ints, *, joined: Bools, after_rest: Bools, black: Bools) -> Floats:
    """A log weight for each step's every pair of fingers."""
    rise = rises[:, None, None]
    steps = degrees(rise)
    within_span = abs(rise) <= _SPANS_SEMITONES
    stretches = (rise * _FINGER_STEPS > 0) & (abs(steps) > abs(_FINGER_STEPS)) & within_span
    cost = np.log1p(abs(steps - _FINGER_STEPS)) * np.where(stretches, _STRETCH_SHARE, 1)
    cost += ~within_span * np.where(joined, _OVERSTRETCH_COST, _JUMP_COST)[:, None, None]
    cost *= np.where(after_rest & ~joined, _AFTER_REST_SHARE, 1)[:, None, None]
    cost[0] = 0
    return np.asarray(-_WEIGHT * (cost + black[:, None, None] * _BLACK_KEY_COSTS))
