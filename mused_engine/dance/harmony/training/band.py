"""Parts for a band that plays given chords, drawn at random. Programs are General MIDI's."""

from collections.abc import Iterator, Sequence

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.corpus.rendering import Voice
from mused_engine.dance.harmony.training.idioms import Chord

SINGERS = (52, 53, 54, 85, 40, 110, 65, 66, 68, 73, 77, 111)
"""With the instruments that slide and waver like a voice."""
LEADS = (
    *SINGERS, *SINGERS, 0, 0, 0, 11, 12, 15, 21, 22, 24, 26, 29,
    30, 42, 46, 56, 57, 71, 72, 75, 80, 81, 105, 106, 107,
)  # fmt: skip
BACKINGS = (
    0, 0, 1, 4, 5, 6, 7, 15, 16, 18, 19, 21, 24, 25,
    25, 26, 27, 27, 29, 46, 48, 48, 49, 50, 52, 61, 89, 90, 107,
)  # fmt: skip
FUZZ = (29, 30, 30, 27, 81)
BASSES = (32, 33, 33, 34, 35, 36, 38, 39, 42, 43, 58, 0)
KITS = (0, 8, 16, 24, 25, 32)
KICK, SNARE, OTHER_DRUMS = 36, 38, (37, 39, 41, 42, 42, 42, 45, 46, 48, 49, 51, 51, 54, 56, 60, 62, 63, 64, 69, 76)
TICKS = 8
"""The length of every figure."""


def lead(tune: Floats, rng: np.random.Generator) -> Voice:
    notes = np.column_stack([tune[:, :3], rng.uniform(65, 110, len(tune))])
    notes[:, 1] -= rng.uniform(0, 0.3) * np.minimum(tune[:, 1] - tune[:, 0], 0.5)
    return Voice(notes, int(rng.choice(LEADS)), gain_db=rng.uniform(-3, 4))


def backing(chords: Sequence[Chord], tick_s: float, rng: np.random.Generator, *, fifths: bool = False) -> Voice:
    """Held, struck or broken chords."""
    lowest = int(rng.integers(38, 48) if fifths else rng.integers(45, 64))
    broken = not fifths and rng.random() < 0.35
    struck = _figure(0.85 if broken else rng.choice([0, 0.3, 0.6, 1]), rng)
    colour = (2,) if rng.random() < 0.1 else (9,) if rng.random() < 0.05 else ()
    order, span, hold = rng.integers(0, 12, TICKS).tolist(), int(rng.choice([12, 12, 17, 24])), rng.uniform(0.5, 1)
    rows = []
    for chord in chords:
        root = lowest + (chord.root - lowest) % 12
        tones = [pitch for pitch in range(lowest, lowest + span) if (pitch - root) % 12 in chord.steps + colour]
        # Distortion adds the difference between the tones of a fifth, an octave under its root.
        tones = [root - 12, root, root + 7, root + 12] if fifths else tones
        for tick, start_s, end_s in _strokes(chord, struck, tick_s):
            end_s = min(start_s + 4 * hold * tick_s, chord.end_s) if broken else start_s + hold * (end_s - start_s)
            rows += [(start_s, end_s, pitch, 75) for pitch in ([tones[order[tick] % len(tones)]] if broken else tones)]
    return Voice.of(rows, int(rng.choice(FUZZ if fifths else BACKINGS)), gain_db=rng.uniform(-10, 1))


def bass(chords: Sequence[Chord], tick_s: float, rng: np.random.Generator, *, riff: Sequence[int] = ()) -> Voice:
    """Mostly roots. `riff` holds the pitch classes that it may pass through."""
    lowest, struck = int(rng.integers(27, 38)), _figure(rng.choice([0, 0.3, 0.6, 1]), rng)
    moves = (rng.random(TICKS) < rng.choice([0.1, 0.3, 0.6])) * rng.integers(1, 60, TICKS)
    moves[0], rows = 0, []
    for chord in chords:
        passing = riff or [chord.root + step for step in (*chord.steps, chord.steps[2])]
        first = chord.root + (chord.steps[int(rng.integers(1, 3))] if rng.random() < 0.06 else 0)
        for tick, start_s, end_s in _strokes(chord, struck, tick_s):
            tone = passing[moves[tick] % len(passing)] if moves[tick] else first
            rows.append((start_s, end_s - 0.03, lowest + (tone - lowest) % 12, 90))
    return Voice.of(rows, int(rng.choice(BASSES)), gain_db=rng.uniform(-6, 4))


def drums(seconds: float, tick_s: float, rng: np.random.Generator) -> Voice:
    ticks = np.arange(int(seconds / tick_s) + 1)
    figures = {int(drum): rng.random(TICKS) < rng.uniform(0.1, 1) for drum in rng.choice(OTHER_DRUMS, 2)}
    if rng.random() < 0.8:
        figures |= {KICK: np.array(_figure(0.35, rng)), SNARE: np.arange(TICKS) % 4 == 2}
    rows = [
        (start_s, start_s + 1, drum, 100 if drum in (KICK, SNARE) else 70)
        for drum, figure in figures.items()
        for start_s in (ticks[figure[ticks % TICKS]] * tick_s).tolist()
    ]
    return Voice.of(rows, int(rng.choice(KITS)), drums=True, gain_db=rng.uniform(-8, 4))


def _figure(density: float, rng: np.random.Generator) -> list[bool]:
    return [True, *(rng.random(TICKS - 1) < density).tolist()]


def _strokes(chord: Chord, figure: list[bool], tick_s: float) -> Iterator[tuple[int, float, float]]:
    """The tick, the start and the end of each."""
    ticks = [tick for tick in range(max(round((chord.end_s - chord.start_s) / tick_s), 1)) if figure[tick % TICKS]]
    edges_s = [*(chord.start_s + tick * tick_s for tick in ticks), chord.end_s]
    return zip((tick % TICKS for tick in ticks), edges_s, edges_s[1:], strict=False)
