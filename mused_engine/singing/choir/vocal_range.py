"""A singer's range, from the pitch that a browser heard as they sang down to one end of it and up to the other."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats
from mused_engine.errors import InputError

READINGS_PER_S = 30
HELD_READINGS = 18
"""A note that cannot be held for 0.6 s is not a comfortable one."""
HELD_SEMITONES, HELD_SHARE = 0.8, 0.8
"""So many of a held note's readings are this near its middle, even with a vibrato."""
BREATH_READINGS = 8
SLIPS_SEMITONES = np.array([0, 12, -12, 19, -19, 24, -24])
"""A pitch tracker that errs takes the second, third or fourth partial for the first, or the other way about."""
SLIP_LEEWAY_SEMITONES = 2.5
"""The voice may have moved a step at the same moment."""
SUNG_PITCHES = (36, 88)
NARROWEST_SEMITONES = 3

Readings = Sequence[float | None]
"""MIDI numbers at `READINGS_PER_S`, with None where there was no pitch."""


def range_of(downward: Readings, upward: Readings) -> tuple[int, int]:
    """The lowest note that was held on the way down, and the highest on the way up."""
    low, high = _held(downward), _held(upward)
    if not len(low):
        raise InputError("range_no_low_note", "No low note was held. Sing down again, and hold the last note.")
    if not len(high):
        raise InputError("range_no_high_note", "No high note was held. Sing up again, and hold the last note.")
    lowest, highest = round(float(low.min())), round(float(high.max()))
    if highest - lowest < NARROWEST_SEMITONES:
        raise InputError("range_too_narrow", "The high note was hardly above the low one. Sing down first, then up.")
    return lowest, highest


def _held(readings: Readings) -> Floats:
    pitches = np.array(readings, np.float64)
    voiced = np.flatnonzero(np.isfinite(pitches))
    held = [np.empty(0)]
    for breath in np.split(voiced, np.flatnonzero(np.diff(voiced) > BREATH_READINGS) + 1):
        if len(breath) >= HELD_READINGS:
            windows = sliding_window_view(_without_slips(pitches[breath]), HELD_READINGS)
            middles = np.median(windows, axis=1)
            held.append(middles[(np.abs(windows - middles[:, None]) < HELD_SEMITONES).mean(1) >= HELD_SHARE])
    notes = np.concatenate(held)
    return notes[(notes >= SUNG_PITCHES[0]) & (notes <= SUNG_PITCHES[1])]


def _without_slips(pitches: Floats) -> Floats:
    """No voice jumps an octave between two readings. Most of a breath's readings are taken to be right."""
    slips = np.zeros(len(pitches))
    for at in range(1, len(pitches)):
        step = pitches[at] - (pitches[at - 1] - slips[at - 1])
        nearest = SLIPS_SEMITONES[np.abs(step - SLIPS_SEMITONES).argmin()]
        slips[at] = nearest if abs(step - nearest) < SLIP_LEEWAY_SEMITONES else 0
    kinds, counts = np.unique(slips, return_counts=True)
    usual: float = kinds[counts.argmax()]
    return pitches - slips + usual
