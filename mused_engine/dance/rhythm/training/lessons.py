"""Labelled clips, and the altered batches of them that the two networks learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.features import MEL_BANDS
from mused_engine.corpus.drawing import one_of
from mused_engine.dance.rhythm.cues import FRAME_S, Cues, rows_at
from mused_engine.dance.rhythm.frames import PHASE, PLACES, frame_inputs, levels_of
from mused_engine.dance.rhythm.periodicity import CANDIDATES, MULTIPLES, likeness, period_inputs
from mused_engine.metres import BEATS_IN, Metre

CROP = 560
"""Frames of a clip in one batch."""
STRETCH = 0.2
"""The most that a crop's speed changes, as a logarithm."""
SHORTEST = round(CROP * np.exp(STRETCH)) + 1
IGNORED = -100
"""A class that torch's losses skip."""


@dataclass(frozen=True, eq=False)
class Lesson:
    cues: Cues
    beats_s: Floats  # empty where there is no pulse
    places: Ints | None  # in the bar, from 0; None where they are not known
    metre: Metre | None

    @cached_property
    def levels(self) -> Singles:
        return levels_of(self.cues)

    @cached_property
    def likenesses(self) -> Singles:
        return likeness(self.cues)


def frame_batch(
    lessons: Sequence[Lesson], pulseless: Sequence[Lesson], rng: np.random.Generator
) -> tuple[Singles, Singles]:
    """Inputs, and for each frame its targets: beat, pulse, place and phase. Some clips lose their pulse part-way."""
    crops = []
    for lesson in lessons:
        levels, targets = _crop(lesson, rng)
        if rng.random() < 0.08:
            cut = rng.integers(CROP // 3, 2 * CROP // 3)
            part = slice(cut) if rng.random() < 0.5 else slice(cut, None)
            levels[part], targets[part] = (whole[part] for whole in _crop(one_of(pulseless, rng), rng))
        crops.append((levels, targets))
    return frame_inputs(np.stack([levels for levels, _ in crops])), np.stack([targets for _, targets in crops])


def period_batch(lessons: Sequence[Lesson], rng: np.random.Generator) -> tuple[Singles, Singles]:
    """Inputs, and the share of the truth that each candidate period in each metre has."""
    inputs, targets = [], np.zeros((len(lessons), len(CANDIDATES), len(BEATS_IN)), np.float32)
    for lesson, target in zip(lessons, targets, strict=True):
        stretch, cues = rng.lognormal(0, 0.06), int(lesson.likenesses.shape[1])
        rows = period_inputs(lesson.likenesses * rng.uniform(0.5, 1.3, cues).astype(np.float32), stretch=stretch)
        rows[:, : cues * len(MULTIPLES)] *= np.tile(rng.random(cues) > 0.1, len(MULTIPLES))
        inputs.append(rows)
        period = np.diff(lesson.beats_s).mean() / FRAME_S / stretch
        nearness = np.exp(-np.square(np.log(CANDIDATES / np.clip(period, *CANDIDATES[[0, -1]])) / 0.02))
        target[:, list(BEATS_IN).index(lesson.metre or 4)] = nearness / nearness.sum()
    return np.stack(inputs), targets


def _crop(lesson: Lesson, rng: np.random.Generator) -> tuple[Singles, Singles]:
    """At another speed and pitch, with some bands and some cues lost."""
    speed = np.exp(rng.uniform(-STRETCH, STRETCH)) if rng.random() < 0.6 else 1
    frames = rng.integers(len(lesson.levels) - int(CROP * speed)) + np.arange(CROP) * speed
    levels = rows_at(lesson.levels, frames)
    levels[:, :MEL_BANDS] = levels[
        :, np.clip(np.arange(MEL_BANDS) * rng.uniform(0.88, 1.12), 0, 63).round().astype(int)
    ]
    gains = np.interp(np.arange(levels.shape[1]), np.linspace(0, levels.shape[1], 9), rng.lognormal(0, 0.25, 9))
    gains[rng.integers(len(gains)) :][: rng.integers(16)] = 0
    levels *= gains.astype(np.float32)

    targets = np.tile(np.array([0, 0, IGNORED, IGNORED], np.float32), (CROP, 1))
    if len(beats_s := lesson.beats_s):
        around_s = np.concatenate([[2 * beats_s[0] - beats_s[1]], beats_s, [2 * beats_s[-1] - beats_s[-2]]])
        counts = np.interp(frames * FRAME_S, around_s, np.arange(-1, len(beats_s) + 1))
        nearest = np.clip(counts.round().astype(int), 0, len(beats_s) - 1)
        targets[:, 0] = np.exp(-np.square((frames - beats_s[nearest] / FRAME_S) / speed / 1.6))
        targets[:, 1] = 1
        if lesson.places is not None and lesson.metre:
            targets[:, 2] = PLACES[lesson.metre].start + lesson.places[nearest]
        phases = PHASE.stop - PHASE.start
        targets[:, 3] = np.round(counts * phases) % phases
    return levels, targets
