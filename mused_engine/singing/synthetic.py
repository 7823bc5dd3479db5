"""A made-up singer, for the demo school's takes and for tests."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE, hertz
from mused_engine.score.passage import Passage
from mused_engine.singing.sung_line import sung_rows

HARMONICS = (1.0, 0.5, 0.3, 0.15, 0.08)
UNEVEN_SEMITONES = 0.12
WAVER_SEMITONES, WAVER_S = 0.14, 0.05
"""Without this unsteadiness the voice would be taken for playback."""
SILENCE_S = 0.4
"""Before the first note and after the last."""


def sing(
    passage: Passage,
    *,
    wrong: Mapping[int, float] = MappingProxyType({}),
    skip: Collection[int] = (),
    semitones: float = 0,
    speed: float = 1,
    drift_cents: float = 0,
    seed: int = 0,
) -> Audio:
    """A take of the passage. `wrong` moves rows of it by semitones, and those in `skip` are left silent."""
    rows = sung_rows(passage)
    onsets_s = SILENCE_S + passage.onsets_s[rows] / speed
    durations_s = passage.durations_s[rows] / speed * [row not in skip for row in rows]
    pitches = passage.pitches[rows] + semitones + [wrong.get(row, 0) for row in rows]
    pitches += np.linspace(0, drift_cents / 100, len(rows))
    seconds = onsets_s[-1] + durations_s[-1] + SILENCE_S
    return synthesise_voice(onsets_s, durations_s, pitches, seconds=seconds, rng=np.random.default_rng(seed))


def synthesise_voice(
    onsets_s: Floats, durations_s: Floats, pitches: Floats, *, seconds: float, rng: np.random.Generator
) -> Audio:
    """The first `seconds` of these notes, with glides, vibrato, breath and faulty tuning."""
    times_s = np.arange(round(seconds * RATE)) / RATE
    note: NDArray[np.intp] = np.maximum(np.searchsorted(onsets_s, times_s, side="right") - 1, 0)
    since_s = times_s - onsets_s[note]
    left_s = np.minimum(durations_s, np.diff(onsets_s, append=np.inf))[note] - since_s

    sung = pitches + rng.normal(0, UNEVEN_SEMITONES, len(pitches))
    glide = (sung[np.maximum(note - 1, 0)] - sung[note]) * np.exp(-np.abs(since_s) / 0.015)
    knots_s = np.arange(0, seconds + WAVER_S, WAVER_S)
    waver = np.interp(times_s, knots_s, rng.normal(0, WAVER_SEMITONES, len(knots_s)))
    vibrato = 0.06 * np.sin(2 * np.pi * 5.5 * times_s + np.interp(times_s, knots_s, rng.normal(0, 1, len(knots_s))))
    pitch = sung[note] + glide + waver + vibrato
    phase = 2 * np.pi * np.cumsum(hertz(pitch)) / RATE
    voice = sum(level * np.sin(number * phase) for number, level in enumerate(HARMONICS, 1))
    envelope = np.clip(since_s / 0.02, 0, 1) * np.clip((left_s - 0.01) / 0.03, 0, 1)
    return Audio((0.2 * voice * envelope + rng.normal(0, 0.002, len(times_s))).astype(np.float32), RATE)
