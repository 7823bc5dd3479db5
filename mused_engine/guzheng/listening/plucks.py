"""Which pitches were plucked at each onset, among strings that are still ringing.

One small network judges every pitch, from the sound just before and just after the onset at that pitch's partials and
at those of the pitches it could be mistaken for. It is trained on synthetic playing, by `mused train plucks`.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import ndimage, special

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.spectra import RATE, hertz, spectra_at
from mused_engine.guzheng.listening.onsets import levels_around, onsets_of

WEIGHTS = Path(__file__).with_name("weights") / "plucks.npz"
PITCHES = np.arange(36, 91)
STEPS = 5
"""Cells in a semitone."""
LOWEST_CELL, CELLS = 4, 128 * STEPS
"""The MIDI pitch of the first cell, and enough cells for every partial that is looked at."""
PARTIALS = np.arange(1, 11)
RATIOS = (
    *PARTIALS, 1 / 6, 1 / 5, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4,
    4 / 5, 6 / 5, 4 / 3, 3 / 2, 5 / 2, 0.94, 1.06, 1.88, 2.12,
)  # fmt: skip
WINDOWS = (512, 1024, 2048)
"""Short ones part the notes of a run, and long ones part the low strings."""
ATTACK = 128
"""Samples left out on each side of an onset, where the pick's noise is."""
FLOOR = 1e-3
ONSETS_AT_ONCE = 64
SUDDEN, SETTLED, SWELL = 2.5, 0.9, 224
"""Out of quiet, an onset is found before a low string has swelled. If in doubt, it is heard again this much later."""
SAME_STROKE_S = 0.045
"""Onsets as close as this are the pick touching a string and letting it go."""
FAINT = 0.03
"""An onset with no pitch as likely as this was a click, a bend or noise."""


@dataclass(frozen=True, eq=False)
class Plucks:
    """A row for each onset, and a column for each of PITCHES."""

    times_s: Floats
    attacks: Singles  # how much louder the treble became
    chances: Singles  # that this pitch was plucked then
    pitches: Floats  # where in its semitone it lay


def columns_of(pitches: Floats) -> Ints:
    """The nearest of PITCHES to each."""
    return np.asarray(np.clip(np.rint(pitches).astype(np.int64) - PITCHES[0], 0, len(PITCHES) - 1))


def plucks_in(take: Singles) -> Plucks:
    """`take` is padded."""
    onsets = onsets_of(take)
    before, after = levels_around(take, onsets)
    chances, pitches = _hear(take, onsets)
    early = np.flatnonzero((after > SUDDEN * before) & (chances.max(axis=1) < SETTLED))
    for row, later, exact in zip(early, *_hear(take, onsets[early] + SWELL), strict=True):
        if later.max() > chances[row].max():
            chances[row], pitches[row] = later, exact
    kept = chances.max(axis=1) >= FAINT
    return Plucks(onsets[kept] / RATE, np.maximum(after - before, 0)[kept], chances[kept], pitches[kept])


def _hear(take: Singles, onsets: Ints) -> tuple[Singles, Floats]:
    chances, pitches = np.zeros((len(onsets), len(PITCHES)), np.float32), np.zeros((len(onsets), len(PITCHES)))
    for first in range(0, len(onsets), ONSETS_AT_ONCE):
        rows = slice(first, first + ONSETS_AT_ONCE)
        features, pitches[rows] = features_at(take, onsets[rows])
        chances[rows] = _judge(features.reshape(-1, features.shape[-1])).reshape(-1, len(PITCHES))
    return chances, pitches


def features_at(take: Singles, onsets: Ints) -> tuple[Singles, Floats]:
    """The network's input for each onset and each of PITCHES, and the exact pitch at which it was read."""
    views = np.stack([view for window in WINDOWS for view in _views(take, onsets, window)], axis=2)
    after, before, unforeseen = views[:, :, -3], views[:, :, -2], views[:, :, -1]
    offsets = np.rint(12 * STEPS * np.log2(RATIOS)).astype(np.int64)
    cells = (PITCHES[:, None] - LOWEST_CELL) * STEPS + np.arange(STEPS) - STEPS // 2
    new = np.sqrt(np.maximum(after - before, 0) + np.minimum(after, unforeseen))
    salience = sum(new[:, cells + offsets[h - 1]] / np.sqrt(h) for h in PARTIALS)
    best = cells[:, 0] + np.argmax(salience, axis=2)

    loudest = views[:, :, ::3].max(axis=(1, 2), keepdims=True) + 1e-9
    levels = np.log(views / loudest + FLOOR) / -np.log(FLOOR) * 2 + 1
    surroundings = ndimage.uniform_filter1d(levels[:, :, -3:-2], 4 * STEPS + 1, axis=1)
    levels = np.concatenate([levels, surroundings], axis=2, dtype=np.float32)
    read = levels[np.arange(len(onsets))[:, None, None], best[:, :, None] + offsets].reshape(*best.shape, -1)
    register = np.broadcast_to((PITCHES[:, None] - 62) / 24, (*best.shape, 1))
    return np.concatenate([read, register], axis=2, dtype=np.float32), LOWEST_CELL + best / STEPS


def _views(take: Singles, onsets: Ints, window: int) -> list[Singles]:
    """By cell: the sound after each onset, the sound before, and what the ringing strings do not explain.

    A string that is plucked again may be no louder than it was, but it loses its phase.
    """
    size, span = 2 * window, window + 2 * ATTACK
    after, before, earlier = (
        spectra_at(take, onsets + ATTACK - back, window=window, size=size) for back in (0, span, span + span // 4)
    )
    turn = before * earlier.conj()
    turn /= np.abs(turn) + np.float32(1e-20)
    foreseen = before * np.square(np.square(turn))
    edges_hz = hertz(LOWEST_CELL + (np.arange(CELLS) - 0.5) / STEPS)
    edges = np.minimum(np.rint(edges_hz * size / RATE).astype(np.int64), window)
    return [np.maximum.reduceat(np.abs(each), edges, axis=1) for each in (after, before, after - foreseen)]


def _judge(features: Singles) -> Singles:
    *hidden, (weights, bias) = _layers()
    for inner, inner_bias in hidden:
        features = np.maximum(features @ inner + inner_bias, 0)
    return np.asarray(special.expit(features @ weights + bias))


@cache
def _layers() -> list[tuple[Singles, Singles]]:
    with np.load(WEIGHTS) as saved:
        arrays = [saved[name].astype(np.float32) for name in saved.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
