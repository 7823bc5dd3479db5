"""A made-up guzheng performance of a passage, with any faults asked for. For tests, training and the demo school."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.guzheng.instrument import STRINGS, Place, Tuning
from mused_engine.guzheng.listening.written import tuning_for, written_times
from mused_engine.guzheng.synthetic_sound import BLOCK, Strings, Voice, recorded
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage

LEAD_S, RING_S = 0.5, 3.0
TOUCH_SHARE = 0.5
"""How often the pick is heard to touch the string before it lets go."""
_RUNS = {Mark.HUAZHI: (4, -1), Mark.GLISSANDO_DOWN: (7, -1), Mark.GLISSANDO_UP: (7, 1)}
"""How many strings lead into the note, and on which side of its own string's number."""


class Pluck(NamedTuple):
    onset_s: float
    string: int
    pitches: Floats  # in each block of samples for which it may ring
    level: float


def play(
    passage: Passage,
    *,
    wrong: Mapping[int, float] = {},
    skip: Collection[int] = (),
    pauses_s: Mapping[int, float] = {},
    detuned_cents: Mapping[int, float] = {},
    tuning: str | None = None,
    speed: float = 1.0,
    noise_db: float = -35,
    voice: Voice | None = None,
    seed: int = 0,
) -> Audio:
    """Every mark is played. `wrong` moves rows by semitones, `pauses_s` is before rows, `detuned_cents` by string."""
    rng = np.random.default_rng(seed)
    strings = tuning_for(passage, tuning)
    written_s = written_times(passage)
    onsets_s = LEAD_S + (written_s - written_s.min()) / speed + rng.normal(0, 0.008, len(passage))
    for row, pause_s in pauses_s.items():
        onsets_s[written_s >= written_s[row]] += pause_s
    plucks = [
        pluck._replace(pitches=pluck.pitches + detuned_cents.get(pluck.string, 0) / 100)
        for row, marks in enumerate(passage.marks or [()] * len(passage))
        if row not in skip
        for pluck in plucks_of(
            passage.pitches[row] + wrong.get(row, 0),
            marks,
            strings,
            rng,
            onset_s=onsets_s[row],
            length_s=passage.durations_s[row] / speed,
        )
    ]
    return Audio(recorded(sound_of(plucks, voice or Strings.drawn(rng), rng), rng, noise_db=noise_db), RATE)


def plucks_of(
    pitch: float, marks: Collection[Mark], tuning: Tuning, rng: np.random.Generator, *, onset_s: float, length_s: float
) -> Iterator[Pluck]:
    """What the hands do for one note."""
    string = (tuning.find(pitch + 0.3) or Place(STRINGS if pitch < 60 else 1, 0)).string
    level, times_s = rng.lognormal(0, 0.3), np.arange(int(RING_S * RATE / BLOCK)) * BLOCK / RATE
    # A hard pluck stretches the string, so that it starts a little sharp.
    steady = rng.normal(0, 0.03) + rng.uniform(0, 0.12) * np.exp(-times_s / 0.12)
    reach = tuning.pitch_of(string - 1) - tuning.pitch_of(string) if string > 1 else 2
    pitches = pitch + steady + _bend(marks, reach, times_s, min(length_s, 1.2), rng)
    yield Pluck(onset_s, string, pitches, level)
    if Mark.TREMOLO in marks or Mark.LUNZHI in marks:
        stroke_s = 1 / rng.uniform(8, 14)
        for after_s in np.arange(stroke_s, length_s - stroke_s / 2, stroke_s):
            yield Pluck(onset_s + after_s + rng.normal(0, 0.006), string, pitches, level * rng.uniform(0.5, 1))
    for count, side in (_RUNS[mark] for mark in marks if mark in _RUNS):
        step_s = rng.uniform(0.035, 0.07)
        for step in range(1, count + 1):
            if 1 <= (other := string + side * step) <= STRINGS:
                at_s = max(onset_s - step * step_s + rng.normal(0, 0.005), 0)
                yield Pluck(at_s, other, tuning.pitch_of(other) + steady, level * rng.uniform(0.3, 0.8))


def _bend(marks: Collection[Mark], reach: float, times_s: Floats, length_s: float, rng: np.random.Generator) -> Floats:
    """Semitones above the note. No two presses are alike."""

    def press(earliest: float, latest: float) -> Floats:
        start_s = max(0.04, length_s * rng.uniform(earliest, latest))
        shares = np.clip((times_s - start_s) / max(0.05, min(length_s, 0.8) * rng.uniform(0.12, 0.3)), 0, 1)
        return np.asarray((1 - np.cos(np.pi * shares ** rng.uniform(0.7, 1.4))) / 2)

    depth = reach + rng.normal(0, 0.15)
    if Mark.SLIDE_UP in marks:
        return depth * press(0.15, 0.45)
    if Mark.SLIDE_DOWN in marks:
        return depth * (1 - press(0.08, 0.4))
    if Mark.SLIDE_RETURN in marks:
        return depth * (press(0.1, 0.2) - press(0.48, 0.6))
    if Mark.VIBRATO in marks:
        knots_s = np.linspace(0, RING_S, 16)
        rates_hz = rng.uniform(4, 7) * np.interp(times_s, knots_s, rng.lognormal(0, 0.12, 16))
        depths = rng.uniform(0.3, 0.9) * np.interp(times_s, knots_s, rng.lognormal(0, 0.2, 16))
        turns = np.cumsum(rates_hz * (times_s > rng.uniform(0.05, 0.18))) * BLOCK / RATE
        return np.asarray(
            depths * (1 - np.cos(2 * np.pi * turns)) / 2 * (turns < np.ceil(turns[times_s < length_s][-1]))
        )
    return np.zeros(len(times_s))


def sound_of(plucks: list[Pluck], voice: Voice, rng: np.random.Generator) -> Singles:
    """Each string rings until the pick touches it again."""
    samples = np.zeros(int((max((pluck.onset_s for pluck in plucks), default=0) + RING_S) * RATE) + 1, np.float32)
    next_s: dict[int, float] = {}
    for pluck in sorted(plucks, key=lambda pluck: -pluck.onset_s):
        rings_s = next_s.get(pluck.string, np.inf) - pluck.onset_s - rng.uniform(-0.005, 0.025)
        next_s[pluck.string] = pluck.onset_s
        sound = pluck.level * voice(pluck.pitches[: int(np.clip(rings_s, 0.03, RING_S) * RATE / BLOCK)], rng)
        fade = min(len(sound) // 2, 240 if rings_s < RING_S else RATE)
        sound[-fade:] *= np.linspace(1, 0, fade)
        start = int(pluck.onset_s * RATE)
        samples[start : start + len(sound)] += sound
        if rng.random() < TOUCH_SHARE:
            touch = sound[: min(int(rng.uniform(0.015, 0.05) * RATE), start)]
            touch = touch + rng.normal(0, pluck.level * rng.uniform(0, 0.4), len(touch))
            samples[start - len(touch) : start] += touch * rng.uniform(0.02, 0.15)
    return samples
