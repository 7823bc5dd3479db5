"""The players of a piece. Their notes are timed in beats until `performed` puts them in seconds."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from mused_engine.arrays import Floats
from mused_engine.corpus.composing import Plan, tune_for
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.rendering import Voice
from mused_engine.corpus.styles import BASSES, PADS, Style

KITS = (0, 0, 8, 16, 24, 25, 32, 40)
KICKS, SNARES, CYMBALS = (35, 36), (38, 38, 40, 40, 37, 39), (42, 42, 42, 44, 46, 51, 51, 59, 54, 69, 70)
CRASH, TOMS, HAND_DRUMS = 49, (38, 41, 43, 45, 47, 48), range(54, 78)
OVERDRIVEN = (29, 30)
BROKEN_CHORDS = ((0, 2, 1, 2), (0, 1, 2, 3), (0, 1, 2, 3, 2, 1), (0, 2, 3, 2), (0, 1, 2), (0, 2, 3, 4, 3, 2, 3, 2))


def backing(style: Style, plan: Plan, rng: np.random.Generator) -> list[Voice]:
    """A bass, one or two players of chords, and perhaps a pad and a second tune."""
    voices = [_chords(plan, rng.choice(style.chords.split()), rng.choice(style.backers), rng)]
    if rng.random() < 0.9:
        program = rng.choice(BASSES) if style.drummed > 0.5 else rng.choice((voices[0].program, 32, 42, 43, 58))
        voices.append(_bass(plan, rng.choice(style.bass.split()), program, rng))
    if rng.random() < 0.45:
        voices.append(_chords(plan, rng.choice(style.chords.split()), rng.choice(style.backers), rng))
    if rng.random() < 0.35:
        voices.append(held_chords(plan, rng.choice(PADS), gain_db=rng.uniform(-12, 0)))
    if rng.random() < (0.7 if style.tune == "concert" else 0.3):
        notes = tune_for(plan, style.tune, rng, octave=int(rng.choice((2, 3, 3, 4))))
        voices.append(Voice(notes, rng.choice(style.leads), gain_db=rng.uniform(-8, 0)))
    if style.tune == "concert" and rng.random() < 0.5:  # one instrument, or one family, plays it all
        voices = [replace(voice, program=voices[0].program) for voice in voices]
    return voices


def held_chords(plan: Plan, program: int, *, gain_db: float) -> Voice:
    """Struck at each bar and each change."""
    count = len(plan.roots)
    starts = [beat for beat in range(count) if beat % plan.beats == 0 or plan.roots[beat] != plan.roots[beat - 1]]
    rows = [
        (start, end, 48 + plan.pitch(plan.roots[start] + step, 0) % 12, 75)
        for start, end in zip(starts, [*starts[1:], count], strict=True)
        for step in (0, 2, 4)
    ]
    return Voice.of(rows, program, gain_db=gain_db)


def drums(style: Style, plan: Plan, rng: np.random.Generator) -> Voice:
    keys = [*map(rng.choice, (KICKS, SNARES, CYMBALS)), *rng.choice(HAND_DRUMS, rng.choice((0, 0, 1, 2)))]
    patterns = style.kit.split()
    patterns += ["4" * len(patterns[0])] * (len(keys) - len(patterns))
    rows = []
    for key, pattern in zip(keys, patterns, strict=True):
        if rng.random() < 0.93:
            onsets, chances = _strokes(pattern, plan, rng)
            loudness = rng.uniform(75, 120) if key in KICKS + SNARES else rng.uniform(45, 105)
            soft = rng.uniform(0, 0.5) * ((chances < 0.5) | (onsets % 1 > 0))
            rows += [(at, at + 0.3, key, loudness * (1 - less)) for at, less in zip(onsets, soft, strict=True)]
    step = plan.beats / len(patterns[0])
    for end in range(4 * plan.beats, len(plan.roots), 4 * plan.beats):
        if rng.random() < 0.35:
            fill = np.arange(end - rng.integers(1, 3), end - step / 2, step)
            rows += [(at, at + 0.3, rng.choice(TOMS), 90) for at in fill if rng.random() < 0.8]
        if rng.random() < 0.35:
            rows.append((end, end + 2, CRASH, 95))
    return Voice.of(rows, rng.choice(KITS), drums=True)


def resting(voice: Voice, plan: Plan, rng: np.random.Generator) -> Voice:
    """Silent for a few bars here and there."""
    blocks = (voice.notes[:, 0] // (plan.beats * rng.choice((1, 2, 4, 4)))).astype(int)
    return replace(voice, notes=voice.notes[rng.random(len(plan.form) + 1)[blocks] > 0.25])


def wandering_beats(count: int, bpm: float, rubato: float, rng: np.random.Generator) -> Floats:
    """Seconds of each beat, when the tempo drifts and each beat is a little long or short."""
    drift = gaussian_filter1d(rng.normal(size=count), 3) * 3 + rng.normal(0, 0.4, count)
    return np.cumsum(60 / bpm * np.exp(rubato * drift))


def performed(
    voice: Voice, beats_s: Floats, *, swing: tuple[float, float], loose: float, rng: np.random.Generator
) -> Voice:
    """`swing` is how far the second quaver comes through its beat, and the second semiquaver through its quaver.

    With `loose` at 0 the player is a machine, and at 1 an amateur.
    """
    quaver, semiquaver = swing
    notes = voice.notes.copy()
    whole, part = np.divmod(notes[:, :2], 1)
    swung = np.interp(part, np.arange(5) / 4, (0, quaver * semiquaver, quaver, quaver + (1 - quaver) * semiquaver, 1))
    beats = whole + np.where(np.isclose(part * 4, np.round(part * 4)), swung, part)  # Triplets stay as they are.
    notes[:, :2] = np.interp(beats, np.arange(len(beats_s)), beats_s)
    notes[:, :2] += loose * (rng.normal(0, 0.015, (len(notes), 1)) + rng.normal(0, 0.008))
    swell = np.sin(notes[:, 0] * rng.uniform(0.3, 1.5) + rng.uniform(0, 7))
    notes[:, 3] += loose * (rng.normal(0, 10, len(notes)) + 15 * swell + rng.uniform(0, 10) * (part[:, 0] == 0))
    return replace(voice, notes=notes[beats[:, 0] < len(beats_s) - 1])


def _strokes(pattern: str, plan: Plan, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Onsets, and the chance that each had: a loop of one or two bars, with a few departures."""
    chances = np.tile([int(digit) / 9 for digit in pattern], len(plan.form))
    dice = np.resize(rng.random(len(pattern) * rng.integers(1, 3)), len(chances))
    dice = np.where(rng.random(len(dice)) < rng.choice((0, 0.1, 0.3, 0.7)), rng.random(len(dice)), dice)
    steps = np.flatnonzero(dice < chances)
    return steps * plan.beats / len(pattern), chances[steps]


def _spans(pattern: str, plan: Plan, rng: np.random.Generator) -> list[tuple[float, float]]:
    onsets, _ = _strokes(pattern, plan, rng)
    lengths = np.minimum(np.diff(onsets, append=len(plan.roots)), plan.beats) * rng.choice((1, 0.95, 0.8, 0.5))
    if pattern.startswith("0"):  # Off-beats are short.
        lengths = np.minimum(lengths, rng.uniform(0.2, 0.7))
    return list(zip(onsets.tolist(), (onsets + lengths).tolist(), strict=True))


def _bass(plan: Plan, pattern: str, program: int, rng: np.random.Generator) -> Voice:
    steps = ((0,), (0, 0, 0, 4, 7), (4, -3), (0, 1, 2, 4, 5, 7, -1))[rng.integers(4)]
    riff, octave = rng.choice(steps, 2 * plan.beats * 4), 1 if program in BASSES and plan.tonic > 3 else 2
    rows = []
    for start, end in _spans(pattern, plan, rng):
        step = riff[int(start * 4) % len(riff)] if start % plan.beats else 0
        rows.append((start, end, plan.pitch((plan.root_at(start) + 2) % 7 - 2 + step, octave), 95))
    return Voice.of(rows, program, gain_db=rng.uniform(-6, 4))


def _chords(plan: Plan, pattern: str, program: int, rng: np.random.Generator) -> Voice:
    spans = _spans(pattern, plan, rng)
    steps = (0, 4, 7) if program in OVERDRIVEN else ((0, 2, 4, 7), (0, 2, 4, 6), (0, 4, 7, 9, 11))[rng.integers(3)]
    broken = len(spans) > 1.4 * len(plan.roots) and rng.random() < (0.15 if program in OVERDRIVEN else 0.55)
    order, ring = one_of(BROKEN_CHORDS, rng), rng.choice((0, 0, 0.8))
    octave, strum = 2 if program in OVERDRIVEN else rng.choice((2, 3, 3, 3, 4)), rng.choice((0, 0, 0.015))
    push = rng.choice((0, 0, 0, 0.5)) if pattern.count("9") < len(pattern) else 0  # The next chord comes early.
    rows = []
    for start, end in spans:
        pitches = [plan.pitch(plan.root_at(start + push) + step, octave) for step in steps]
        if broken:
            place = order[round(start % plan.beats * len(pattern) / plan.beats) % len(order)]
            rows.append((start, end + ring, pitches[place % len(pitches)], 80))
        else:
            rows += [(start + strum * string, end, pitch, 72) for string, pitch in enumerate(pitches)]
    return Voice.of(rows, program, gain_db=rng.uniform(-8, 2))
