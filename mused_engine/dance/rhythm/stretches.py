"""Parts a recording into silence, music with a pulse, and sound in free time."""

import numpy as np

from mused_engine.arrays import Bools, Singles
from mused_engine.dance.rhythm.cues import FRAME_S
from mused_engine.frames import likeliest_states, runs_of

SILENT_SHARE = 10 ** (-50 / 20)
"""Of the loudest frame."""
LONGEST_REST_S = 2.5
"""A dancer counts through a shorter silence."""
MARGIN = 3
"""Frames before a sound that belong to it, since its first beat may be heard there."""
PULSE_ODDS = 1.0
"""Added to the log odds of a pulse. A beat too many is easier to ignore than a missing one is to put in."""
SURE_ODDS = 3.0
SWITCH_COST = 4 / FRAME_S
"""It takes a few seconds of sure evidence to go into free time and out again."""


def stretches_of(mel: Singles, pulse_odds: Singles) -> tuple[list[slice], list[slice]]:
    """The frames that have a pulse, and those that have sound but none."""
    level = np.linalg.norm(mel, axis=1)
    sounding = level > SILENT_SHARE * level.max()
    for rest in _runs(~sounding):
        if rest.start > 0 and rest.stop < len(level) and (rest.stop - rest.start) * FRAME_S < LONGEST_REST_S:
            sounding[rest] = True
        elif rest.stop < len(level):
            sounding[max(rest.stop - MARGIN, 0) : rest.stop] = True
    odds = np.clip(pulse_odds + PULSE_ODDS, -SURE_ODDS, SURE_ODDS) * sounding
    states, _ = likeliest_states(np.column_stack([np.zeros_like(odds), odds]), SWITCH_COST * (1 - np.eye(2)))
    return _runs(sounding & (states == 1)), _runs(sounding & (states == 0))


def _runs(flags: Bools) -> list[slice]:
    return [slice(*run) for run in runs_of(flags).tolist()]
