"""Signs that a section starts at a step: the sound changes, or a repeat begins or ends."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Ints, Singles
from mused_engine.dance.structure.steps import Steps

REACH = 288
"""Steps to each side in which repeats are sought: two minutes or more. It keeps the cost linear in the length."""
NEAREST = 6
"""Anything nearer is a held note, not a repeat."""
WINDOWS = (4, 12, 28)
BAR_LAGS = np.array([1, 4, 8, 12, 16, 24, 32, 64])
REPEATS, REPEAT_WINDOW = 3, 12


def cues_of(steps: Steps) -> tuple[Singles, Ints]:
    """A row of cues for each step, and the steps elsewhere that go on as it does, then those that were led to alike."""
    alike = [_likeness(view) for view in steps.views]
    columns: list[np.ndarray] = [steps.on_beat, steps.on_downbeat, np.log(np.diff(steps.edges_s) + 0.1), steps.levels]
    columns += [np.exp(-steps.edges_s[:-1] / 10), np.exp((steps.edges_s[:-1] - steps.edges_s[-1]) / 10)]
    for view, likeness in zip(steps.views, alike, strict=True):
        columns += [likeness[:, REACH + BAR_LAGS], likeness[:, REACH - BAR_LAGS]]
        columns += [np.linalg.norm(after - before, axis=1) for before, after in _sides(view, WINDOWS)]
        likeness[:, REACH - NEAREST : REACH + NEAREST + 1] = 0
    for likeness in alike[:3]:
        for before, after in _sides(likeness, WINDOWS):
            columns += _repeat_cues(before, after)
    [(before, after)] = _sides(alike[0] + alike[1] + alike[2] / 2, (REPEAT_WINDOW,))
    lags = [np.argsort(-side, axis=1)[:, :REPEATS] for side in (after, before)]
    columns += [np.take_along_axis(side, best, axis=1) / 2 for side, best in zip((after, before), lags, strict=True)]
    repeats = np.clip(np.arange(len(steps))[:, None] + np.hstack(lags) - REACH, 0, len(steps) - 1)
    return np.column_stack(columns).astype(np.float32), repeats


def _likeness(view: Singles) -> Singles:
    """Of each step to those from REACH before it to REACH after."""
    around = sliding_window_view(np.pad(view, ((REACH, REACH), (0, 0))), 2 * REACH + 1, axis=0)
    return np.asarray((view[:, None] @ around)[:, 0])


def _sides(rows: Singles, windows: tuple[int, ...]) -> list[tuple[Singles, Singles]]:
    """For each window, the mean of the rows before each step and of those from it on."""
    wide, count = max(windows), len(rows)
    totals = np.pad(rows, ((wide + 1, wide), (0, 0))).cumsum(axis=0)
    means = [(totals[window:] - totals[:-window]) / window for window in windows]
    return [(mean[wide - w :][:count], mean[wide:][:count]) for w, mean in zip(windows, means, strict=True)]


def _repeat_cues(before: Singles, after: Singles) -> list[Singles]:
    rows, gain = np.arange(len(before)), after - before
    best_before, best_after = before.argmax(axis=1), after.argmax(axis=1)
    return [
        before[rows, best_before],
        after[rows, best_after],
        gain[rows, best_before],
        gain[rows, best_after],
        gain.max(axis=1),
        gain.min(axis=1),
        after[:, :REACH].max(axis=1),
        before[:, REACH:].max(axis=1),
    ]
