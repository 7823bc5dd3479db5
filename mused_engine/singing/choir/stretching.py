"""Moving one voice in time and in pitch, each apart from the other, by waveform-similarity overlap-add.

The output is made of overlapping grains. Each is read from about where the time map points, at the speed that gives
the wanted pitch, and from the nearby place where its waves best continue those of the grain before.
"""

import numba
import numpy as np

from mused_engine.arrays import Floats, Singles

HOP_S = 0.016
REACH_S = 0.007
"""To either side: together a whole period of a bass's low D."""
COARSE = 4
"""The search looks at means of this many samples, and then at single ones around the best place."""


class Stretcher:
    def __init__(self, samples: Singles, rate: int) -> None:
        self._rate = rate
        self._hop, self._reach = (COARSE * round(seconds * rate / COARSE) for seconds in (HOP_S, REACH_S))
        # Room for a grain read an octave fast at either end, since compiled code checks no bounds.
        self._margin = 8 * self._hop + 2 * self._reach
        self._length = len(samples)
        self._samples = np.pad(samples, (self._margin, self._margin + -len(samples) % COARSE))
        self._coarse = self._samples.reshape(-1, COARSE) @ np.full(COARSE, 1 / COARSE, np.float32)

    def render(self, heard_s: Floats, wanted_s: Floats, semitones: Floats) -> Singles:
        """The sound from the first of `wanted_s` to the last, with each of `heard_s` at its time and so much higher."""
        length = round((wanted_s[-1] - wanted_s[0]) * self._rate)
        grains_s = wanted_s[0] + np.arange(length // self._hop + 2) * self._hop / self._rate
        centres = (np.interp(grains_s, wanted_s, heard_s) * self._rate).clip(0, self._length) + self._margin
        shifts = semitones[np.searchsorted(wanted_s, grains_s, side="right") - 1]
        steps = 2 ** (shifts.clip(-12, 12) / 12)
        sound: Singles = _overlap_add(self._samples, self._coarse, centres, steps, self._hop, self._reach)
        return sound[self._hop : self._hop + length]


@numba.njit(cache=True, fastmath=True)
def _overlap_add(samples: Singles, coarse: Singles, centres: Floats, steps: Floats, hop: int, reach: int) -> Singles:
    out = np.zeros((len(centres) + 1) * hop, np.float32)
    window = (np.sin(np.pi * np.arange(2 * hop) / (2 * hop)) ** 2).astype(np.float32)
    centre = centres[0]
    for grain in range(len(centres)):
        step = steps[grain]
        if grain:
            onward = centre + hop * (steps[grain - 1] + step) / 2
            whole, wanted = int(onward), int(centres[grain])
            rough = _most_like(coarse, whole // COARSE, wanted // COARSE, reach // COARSE, hop // COARSE)
            centre = _most_like(samples, whole, COARSE * rough + whole % COARSE, COARSE - 1, hop // 2) + onward - whole
        into, start = out[grain * hop :], centre - hop * step
        for at in range(2 * hop):
            into[at] += window[at] * _between(samples, start + at * step)
    return out


@numba.njit(cache=True, fastmath=True)
def _most_like(samples: Singles, model: int, near: int, reach: int, half: int) -> int:
    """The place within reach of `near` whose surroundings are most like those of `model`."""
    pattern = samples[model - half : model + half]
    best, best_likeness = near, 0.0
    for place in range(near - reach, near + reach + 1):
        around = samples[place - half : place + half]
        product, energy = np.float32(0), np.float32(1e-12)
        for at in range(2 * half):
            product += pattern[at] * around[at]
            energy += around[at] * around[at]
        likeness = product / np.sqrt(energy)
        if likeness > best_likeness:
            best, best_likeness = place, likeness
    return best


@numba.njit(cache=True, fastmath=True, inline="always")
def _between(samples: Singles, place: float) -> float:
    """By a cubic, since a straight line would dull the sound."""
    at = np.uint64(place - 1)  # unsigned, which spares the test for a negative index
    share = np.float32(place - 1 - at)
    a, b, c, d = samples[at], samples[at + np.uint64(1)], samples[at + np.uint64(2)], samples[at + np.uint64(3)]
    cubic = (b - c) + (b - c) + (b - c) + d - a
    between: float = b + np.float32(0.5) * share * (c - a + share * (a + c - b - b - cubic + share * cubic))
    return between
