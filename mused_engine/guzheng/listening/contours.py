"""The pitch of one string from its pluck on, followed through its partials while other strings ring."""

from dataclasses import dataclass
from typing import NamedTuple

import numba
import numpy as np

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.spectra import RATE, magnitudes

WINDOW, SIZE, HOP = 800, 1024, 160
FRAME_S = HOP / RATE
HIGHEST_BIN, MOST_PEAKS, WEAKEST_PEAK = 320, 80, 1e-3
PARTIALS = 8
STEP_CENTS, REACH = 10, 36
"""The search runs this many steps to each side of the pluck: a little more than a string can be pressed."""
SETTLE_FRAMES, BEFORE_FRAMES = 3, 4
MOST_MOVE, MOVE_COST, HEARD_MOVING = 8, 0.2, 0.25
"""In steps from one frame to the next, and for each step against a salience of 1 at the pluck."""
RIVAL_FRAMES = 7
"""For this long after another pluck, all the sound at its partials is taken for its own."""
CELL_HZ, SAME_PARTIAL_HZ, SAME_PARTIAL_SHARE = 5, 4, 0.008
HOLD, BEATING = 0.96, 1.2
"""A ringing partial is remembered through a dip by this share a frame, and may swell by this factor."""
OWN_SHARE, OTHER_SHARE = 0.15, 0.1
"""What a peak still counts for when another string explains it: at the string's first pitch, and elsewhere."""
WIDTH, TILT = 2.5, 0.3
"""The steps to each side for which a peak votes, and how much less the higher partials count."""
CLUTTER, CLEAR, FADING, CEILING = 1.0, 6.0, 0.4, 2.0
"""Salience is what stands above a frame's mean. It is 1 at CLEAR times that mean, or FADING times the pluck's."""
FADED = 0.2


class Contour(NamedTuple):
    """A frame apart, until the string fades. There is at least one frame."""

    pitches: Floats
    clarity: Floats  # about 1 where the string is plainly heard, and near 0 where its pitch is a guess


@dataclass(frozen=True, eq=False)
class Peaks:
    """The spectrum's peaks, with a row for each frame. A row ends at its first level of 0."""

    hz: Singles
    levels: Singles


def peaks_of(take: Singles) -> Peaks:
    found = [_pick(chunk) for chunk in magnitudes(take, window=WINDOW, size=SIZE, hop=HOP)]
    return Peaks(np.concatenate([hz for hz, _ in found]), np.concatenate([levels for _, levels in found]))


@numba.njit(cache=True, fastmath=True)
def _pick(spectra: Singles) -> tuple[Singles, Singles]:
    hz, levels = np.zeros((len(spectra), MOST_PEAKS), np.float32), np.zeros((len(spectra), MOST_PEAKS), np.float32)
    for frame, spectrum in enumerate(spectra):
        count, weakest = 0, WEAKEST_PEAK * spectrum.max() + 1e-7
        for at in range(3, HIGHEST_BIN):
            if spectrum[at] > max(spectrum[at - 1], spectrum[at + 1], weakest) and count < MOST_PEAKS:
                left, right = (
                    np.log(spectrum[at - 1] / spectrum[at] + 1e-9),
                    np.log(spectrum[at + 1] / spectrum[at] + 1e-9),
                )
                hz[frame, count] = (at + (left - right) / (2 * (left + right) - 1e-9)) * RATE / SIZE
                levels[frame, count] = spectrum[at]
                count += 1
    return hz, levels


def contour_of(peaks: Peaks, pitch: float, start_s: float, end_s: float, rivals: Floats) -> Contour:
    """`rivals` are the time and pitch of the other strings that are plucked meanwhile."""
    first, stop = round(start_s / FRAME_S) + SETTLE_FRAMES, min(round(end_s / FRAME_S) - BEFORE_FRAMES, len(peaks.hz))
    if stop - first < 2:
        return Contour(np.array([pitch]), np.ones(1))
    levels = _unexplained(peaks.hz, peaks.levels, first, stop - first, pitch, rivals / (FRAME_S, 1))
    salience, cents = _salience(peaks.hz[first:stop], levels, pitch)
    clutter = salience.mean(axis=1, keepdims=True)
    at_first = salience[:10, REACH - 4 : REACH + 5].max() + 1e-9
    salience = np.maximum(salience - CLUTTER * clutter, 0) / np.maximum(FADING * at_first, CLEAR * clutter)
    path = _follow(np.minimum(salience, CEILING))
    along = np.arange(len(path)), path
    lasts = np.flatnonzero(salience[along] > FADED).max(initial=0) + 1
    return Contour((pitch + cents[along] / 100)[:lasts], salience[along][:lasts])


@numba.njit(cache=True, fastmath=True)
def _unexplained(hz: Singles, levels: Singles, first: int, count: int, pitch: float, rivals: Floats) -> Floats:
    """How much of each peak is not another string's. `rivals` are the frame and pitch of other plucks.

    What sounded before the pluck, or at a rival's partials just after the rival, can only die away.
    """
    base_hz, rivals_hz = 440 * 2 ** ((pitch - 69) / 12), 440 * 2 ** ((rivals[:, 1] - 69) / 12)
    ringing, seen = (
        np.zeros(HIGHEST_BIN * RATE // SIZE // CELL_HZ + 4),
        np.zeros(HIGHEST_BIN * RATE // SIZE // CELL_HZ + 4),
    )
    left = np.zeros((count, MOST_PEAKS))
    for frame in range(max(first - SETTLE_FRAMES - 2 * BEFORE_FRAMES, 0), first + count):
        before = frame <= first - SETTLE_FRAMES - BEFORE_FRAMES
        seen *= HOLD
        for peak in range(MOST_PEAKS):
            peak_hz, level = hz[frame, peak], levels[frame, peak]
            if level == 0:
                break
            theirs = before
            for rival in range(len(rivals)):
                if -SETTLE_FRAMES <= frame - rivals[rival, 0] <= RIVAL_FRAMES:
                    theirs |= _is_partial(peak_hz, rivals_hz[rival])
            cell = int(peak_hz / CELL_HZ + 0.5)
            for near in range(cell - 1, cell + 2):
                seen[near] = max(seen[near], level)
                ringing[near] = max(ringing[near], level * theirs)
            if frame >= first:
                least = OWN_SHARE if _is_partial(peak_hz, base_hz) else OTHER_SHARE
                left[frame - first, peak] = max(level - BEATING * ringing[cell], least * level)
        for cell in range(len(ringing)):
            ringing[cell] = min(ringing[cell], seen[cell])
    return left


@numba.njit(cache=True, fastmath=True)
def _is_partial(peak_hz: float, base_hz: float) -> bool:
    return abs(round(peak_hz / base_hz) * base_hz - peak_hz) < SAME_PARTIAL_HZ + SAME_PARTIAL_SHARE * peak_hz


@numba.njit(cache=True, fastmath=True)
def _salience(hz: Singles, levels: Floats, pitch: float) -> tuple[Floats, Floats]:
    """By frame and step: how well the peaks fit that pitch, and the exact cents to which they point."""
    shape, base_hz = (len(hz), 2 * REACH + 1), 440 * 2 ** ((pitch - 69) / 12)
    salience, sums, weights = np.zeros(shape), np.zeros(shape), np.full(shape, 1e-12)
    for row in range(len(hz)):
        for peak in range(MOST_PEAKS):
            ratio = hz[row, peak] / base_hz
            for number in range(int(ratio / 1.25) + 1, min(int(ratio * 1.25), PARTIALS) + 1):
                centre = REACH + 1200 * np.log2(ratio / number) / STEP_CENTS
                width = WIDTH + 300 / hz[row, peak]  # a low peak's pitch is less exact
                strength = np.sqrt(levels[row, peak] / number**TILT)
                for step in range(max(int(centre - width) + 1, 0), min(int(centre + width) + 1, shape[1])):
                    vote = strength * (1 - ((step - centre) / width) ** 2)
                    salience[row, step] += vote
                    sums[row, step] += vote * vote * number * (centre - step)
                    weights[row, step] += vote * vote * number
    return salience, (sums / weights + np.arange(shape[1]) - REACH) * STEP_CENTS


@numba.njit(cache=True, fastmath=True)
def _follow(salience: Floats) -> Ints:
    """Viterbi's path, from near the pluck's own pitch."""
    count, steps = salience.shape
    scores = -0.3 * np.abs(np.arange(steps) - REACH)
    sources = np.zeros((count, steps), np.int8)
    for row in range(count):
        before = scores.copy()
        for step in range(steps):
            best, source = -1e9, step
            # A string that really moves is heard on its way.
            cost = MOVE_COST / (1 + (salience[row, step] / HEARD_MOVING) ** 2)
            for other in range(max(step - MOST_MOVE, 0), min(step + MOST_MOVE + 1, steps)):
                score = before[other] - cost * abs(other - step)
                if score > best:
                    best, source = score, other
            scores[step], sources[row, step] = best + salience[row, step], source
    path = np.full(count, scores.argmax())
    for row in range(count - 1, 0, -1):
        path[row - 1] = sources[row, path[row]]
    return path
