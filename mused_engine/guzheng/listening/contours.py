"""The pitch of one string from its pluck on, followed through its partials while other strings ring."""

from dataclasses import dataclass

import numba
import numpy as np

from mused_engine.guzheng.listening.plucks import PITCHES, Plucks
from mused_engine.guzheng.listening.spectra import RATE, Ints, Singles, magnitudes
from mused_engine.score.top_line import Floats

WINDOW, SIZE, HOP = 800, 1024, 160
FRAME_S = HOP / RATE
HIGHEST_BIN, MOST_PEAKS, WEAKEST_PEAK = 320, 64, 1e-3
PARTIALS = 8
STEP_CENTS, REACH = 10, 36
"""The search runs this many steps to each side of the pluck: a little more than a string can be pressed."""
SETTLE_FRAMES, BEFORE_FRAMES = 3, 4
MOST_MOVE, MOVE_COST = 8, 0.045
"""In steps from one frame to the next, and for each step against a salience of 1 at the pluck."""
SURE_CHANCE = 0.4
SHARED_CENTS, SHARED_WEIGHT = 30, 0.1
"""A peak this near a partial of a string that was plucked later counts this much."""
FADED = 0.1
"""Under this share of its first salience, which goes by the root of the level, a string is lost."""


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


def contour_of(peaks: Peaks, plucks: Plucks, onset: int, column: int, length_s: float) -> Floats:
    """MIDI pitches, a frame apart, until the string fades or `length_s` is over. There is at least one."""
    start_s, pitch = plucks.times_s[onset], plucks.pitches[onset, column]
    first, stop = np.searchsorted(plucks.times_s, [start_s - 1e-6, start_s + length_s])
    later, columns = np.nonzero(plucks.chances[first:stop] > SURE_CHANCE)
    others = np.abs(PITCHES[columns] - PITCHES[column]) > 1
    later, columns = first + later[others], columns[others]
    start = round(start_s / FRAME_S)
    frames = np.arange(start + SETTLE_FRAMES, min(start + round(length_s / FRAME_S), len(peaks.hz)))
    if len(frames) < 2:
        return np.array([pitch])
    rivals = np.column_stack([plucks.times_s[later] / FRAME_S - SETTLE_FRAMES, plucks.pitches[later, columns]])
    salience, cents = _salience(peaks.hz, peaks.levels, frames[0], len(frames), pitch, rivals)
    salience /= salience[:10, REACH - 4 : REACH + 5].max() + 1e-9
    path = _follow(salience)
    along = np.arange(len(path))
    lasts = np.flatnonzero(salience[along, path] > FADED).max(initial=0) + 1
    return np.asarray(pitch + cents[along, path][:lasts] / 100)


@numba.njit(cache=True, fastmath=True)
def _salience(
    hz: Singles, levels: Singles, first: int, count: int, pitch: float, rivals: Floats
) -> tuple[Floats, Floats]:
    """By frame and step: how well new peaks fit that pitch, and the exact cents to which they point."""
    steps = 2 * REACH + 1
    salience, sums, weights = np.zeros((count, steps)), np.zeros((count, steps)), np.full((count, steps), 1e-12)
    base_hz, rivals_hz = 440 * 2 ** ((pitch - 69) / 12), 440 * 2 ** ((rivals[:, 1] - 69) / 12)
    ringing = np.zeros(RATE // 8)  # by 4 Hz: what sounded before the pluck
    for frame in range(max(first - SETTLE_FRAMES - BEFORE_FRAMES - 4, 0), first - SETTLE_FRAMES - BEFORE_FRAMES + 1):
        for peak in range(MOST_PEAKS):
            for cell in range(max(int(hz[frame, peak] / 4) - 1, 0), int(hz[frame, peak] / 4) + 2):
                ringing[cell] = max(ringing[cell], levels[frame, peak])
    for row in range(count):
        for peak in range(MOST_PEAKS):
            peak_hz, level = hz[first + row, peak], levels[first + row, peak]
            if level == 0 or peak_hz > 1.25 * PARTIALS * base_hz:
                break
            own = abs(peak_hz / base_hz - round(peak_hz / base_hz)) * base_hz / peak_hz < SHARED_CENTS / 1731
            share = 1.0 if own else max(1 - ringing[int(peak_hz / 4)] / level, SHARED_WEIGHT**2)
            for rival in range(len(rivals)):
                number = peak_hz / rivals_hz[rival]
                if (
                    not own
                    and rivals[rival, 0] <= first + row
                    and abs(round(number) / number - 1) < SHARED_CENTS / 1731
                ):
                    share = SHARED_WEIGHT**2
            strength = np.sqrt(level * share)
            for number in range(int(peak_hz / base_hz / 1.25) + 1, min(int(peak_hz / base_hz * 1.25), PARTIALS) + 1):
                cents = 1200 * np.log2(peak_hz / (number * base_hz))
                width = 2 + 300 / peak_hz  # in steps: a low peak's pitch is less exact
                centre = REACH + cents / STEP_CENTS
                for step in range(max(int(centre - width) + 1, 0), min(int(centre + width) + 1, steps)):
                    vote = strength * (1 - ((step - centre) / width) ** 2) / number**0.3
                    salience[row, step] += vote
                    sums[row, step] += vote * vote * number * (cents - (step - REACH) * STEP_CENTS)
                    weights[row, step] += vote * vote * number
    return salience, sums / weights + (np.arange(steps) - REACH) * STEP_CENTS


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
            for other in range(max(step - MOST_MOVE, 0), min(step + MOST_MOVE + 1, steps)):
                score = before[other] - MOVE_COST * abs(other - step)
                if score > best:
                    best, source = score, other
            scores[step], sources[row, step] = best + salience[row, step], source
    path = np.full(count, scores.argmax())
    for row in range(count - 1, 0, -1):
        path[row - 1] = sources[row, path[row]]
    return path
