"""The key in which each note was sung, so that drift and a slip into a new key are told from wrong notes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats, Ints
from mused_engine.singing.attempt import Attempt
from mused_engine.singing.spans import within_octave

SETTLED_NOTES = 4
"""Fewer notes than this in another key are just wrong notes."""
EXCURSION_NOTES = 8
"""So are up to this many, if the singer then finds the old key again."""
SAME_KEY_SEMITONES = 0.6
STEP_NOTES, STEP_SEMITONES = 5, 0.75
"""Drift does not part the notes just before from those just after by this much."""
NEIGHBOURS = 8
"""The key at a note is judged from this many notes on each side."""
OUTLIER_SEMITONES = 0.9
"""A note this far from the key says nothing about it."""
CHANCE_DRIFT_SEMITONES = 0.1
"""Ordinary unevenness moves the key of a few notes this much."""


@dataclass(frozen=True, eq=False)
class Tuning:
    """For each row of an attempt, in semitones."""

    errors: Floats  # from the key in force when the note began, in any octave
    keys: Floats  # above the written pitch, without changes of octave
    drifts: Floats  # how far the key has crept since the first note, slips aside
    slips: Ints  # the rows at which a wrong interval led into a new key


def tuning_of(attempt: Attempt) -> Tuning:
    offsets = attempt.offsets
    starts = _key_starts(offsets, np.union1d(np.flatnonzero(attempt.new_key), _steps(offsets)))
    keys, creep = np.empty(len(offsets)), np.zeros(len(offsets))
    for start, stop in pairwise([*starts, len(offsets)]):
        local = _follow(offsets[start:stop])
        overall = np.median(local)
        keys[start:stop] = local - (local - overall).clip(-CHANCE_DRIFT_SEMITONES, CHANCE_DRIFT_SEMITONES)
        creep[start + 1 : stop] = np.diff(local)
        if start:
            keys[start:stop] -= 12 * np.rint((keys[start] - keys[start - 1]) / 12)
    slips = np.array([start for start in starts[1:] if not attempt.resumed[start]], np.int64)
    expected = keys.copy()
    expected[slips] = keys[slips - 1]
    return Tuning(within_octave(offsets - expected), keys, creep.cumsum(), slips)


def _key_of(offsets: Floats) -> float:
    """The offset that most notes agree on, whatever their octave."""
    candidates = offsets[:: len(offsets) // 64 + 1]
    key = candidates[_trust(within_octave(offsets - candidates[:, None])).sum(1).argmax()]
    errors = within_octave(offsets - key)
    key += np.median(errors[np.abs(errors) < OUTLIER_SEMITONES])
    return float(key + 12 * np.rint(np.median(offsets - key) / 12))


def _trust(errors: Floats) -> Floats:
    return np.maximum(1 - (errors / OUTLIER_SEMITONES) ** 2, 0) ** 2


def _steps(offsets: Floats) -> Ints:
    """The rows that part two even stretches a semitone or so apart. The alignment takes so small a step for drift."""
    if len(offsets) < 2 * STEP_NOTES:
        return np.empty(0, np.int64)
    around = sliding_window_view(offsets, 2 * STEP_NOTES)
    before, after = np.split(within_octave(around - around[:, [STEP_NOTES]]), 2, axis=1)
    low, high = np.median(before, axis=1, keepdims=True), np.median(after, axis=1, keepdims=True)
    unevenness = np.abs(np.hstack([before - low, after - high])).max(1)
    step = np.abs(high - low)[:, 0]
    return np.flatnonzero((step > STEP_SEMITONES) & (unevenness < step / 2)) + STEP_NOTES


def _key_starts(offsets: Floats, changes: Ints) -> list[int]:
    """Of the rows at which the key may have changed, those where the singer settled in a new one."""
    bounds = sorted({0, *changes.tolist(), len(offsets)})
    settled = [(start, stop) for start, stop in pairwise(bounds) if stop - start >= SETTLED_NOTES]
    kept: list[tuple[int, int]] = []

    def same_key(before: tuple[int, int], after: tuple[int, int]) -> bool:
        step = _key_of(offsets[slice(*after)][:NEIGHBOURS]) - _key_of(offsets[slice(*before)][-NEIGHBOURS:])
        return abs(within_octave(step)) < SAME_KEY_SEMITONES

    for section in settled:
        if len(kept) > 1 and kept[-1][1] - kept[-1][0] <= EXCURSION_NOTES and same_key(kept[-2], section):
            kept.pop()
        kept.append((kept.pop()[0], section[1]) if kept and same_key(kept[-1], section) else section)
    return [0, *(start for start, _ in kept[1:])]


def _follow(offsets: Floats) -> Floats:
    """The key at each note of a stretch in which it only creeps."""
    count, steps = len(offsets), np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    keys = np.empty(count)
    key = _key_of(offsets[: 2 * NEIGHBOURS])
    for row, offset in enumerate(offsets):
        error = within_octave(offset - key)
        keys[row] = key = key + (0.2 * error if abs(error) < OUTLIER_SEMITONES else 0)
    around = np.arange(count)[:, None] + steps
    nearness = (1 - np.abs(steps) / (NEIGHBOURS + 1)) * ((around >= 0) & (around < count) & (steps != 0))
    around = around.clip(0, count - 1)
    for _ in range(3):
        errors = within_octave(offsets[around] - keys[:, None])
        weights = nearness * _trust(errors)
        keys += (weights * errors).sum(1) / (weights.sum(1) + 0.1)
    return keys
