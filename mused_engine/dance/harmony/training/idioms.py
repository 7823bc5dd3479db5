"""Chord progressions and tunes in styles that the labelled sets lack, made up at random so that the key is known."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.corpus.composing import MAJOR, MINOR
from mused_engine.dance.harmony.names import QUALITIES

MIXOLYDIAN, MAJOR_BLUES = (0, 2, 4, 5, 7, 9, 10), (0, 2, 3, 4, 7, 9, 10)
HARMONIC, DORIAN = (0, 2, 3, 5, 7, 8, 11), (0, 2, 3, 5, 7, 9, 10)
PHRYGIAN, BLUES = (0, 1, 3, 5, 7, 8, 10), (0, 3, 5, 6, 7, 10)
MAJOR_PENTATONIC, MINOR_PENTATONIC = (0, 2, 4, 7, 9), (0, 3, 5, 7, 10)
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")


class Chord(NamedTuple):
    start_s: float
    end_s: float
    root: int
    steps: tuple[int, ...]  # semitones above the root


class Idiom(NamedTuple):
    share: float
    scales: tuple[tuple[int, ...], ...]
    progressions: str  # Roman numerals: small for minor, with o diminished, 7 a minor and M a major seventh
    minor: bool = False
    riffs: bool = False  # open fifths and a repeated figure, rather than full chords


IDIOMS = (
    Idiom(
        0.22,
        (MAJOR, MAJOR, MAJOR_PENTATONIC),
        "I V vi IV, I IV V I, I vi IV V, I IV I V, I I IV IV I V7 I I, I iii IV V, I ii V I, I IV, I ii, IV V I I,"
        "I V IV I, I V IV IV, I V vi iii IV I IV V, I I I V V7 V7 V7 I, I I7 IV iv I V I I, I II7 V V7 I I, I IV V IV,"
        "I vi ii V, IV IV I I V V I I, I I IV V, I III7 vi IV I V, I I V V, I viio I IV V7 I, vi IV I V I I, I I ii V",
    ),
    Idiom(
        0.06,
        (MAJOR,),
        "ii7 V7 IM IM, IM VI7 ii7 V7, iii7 VI7 ii7 V7 IM IM, IM I7 IVM iv IM V7, IM vi7 ii7 V7, IM IVM, "
        "IM ii7 iii7 ii7, IM #io ii7 V7, IM IM II7 II7 ii7 V7 IM V7, IM viio7 III7 vi7 II7 ii7 V7 IM, "
        "IVM bVII7 IM IM",
    ),
    Idiom(
        0.07,
        (MIXOLYDIAN, MAJOR_PENTATONIC, MAJOR_BLUES),
        "I bVII IV I, I I bVII I, I I bVII IV, I IV I bVII, I7 I7 IV7 I7, I I I IV, I v IV I, I I bVI bVII, I7, I",
    ),
    Idiom(0.03, (MAJOR_BLUES, MIXOLYDIAN), "I7 I7 I7 I7 IV7 IV7 I7 I7 V7 IV7 I7 V7, I IV7 I I7 IV7 IV7 I I V7 V7 I I"),
    Idiom(
        0.06,
        (BLUES, MINOR_PENTATONIC),
        "i i i i iv iv i i v iv i i, i7 i7 i7 i7 IV7 IV7 i7 i7 V7 IV7 i7 V7, i iv i i iv iv i i bVI7 V7 i V7",
        minor=True,
    ),
    Idiom(
        0.17,
        (MINOR, MINOR, MINOR_PENTATONIC),
        "i bVI bIII bVII, i bVII bVI bVII, i iv i v, i iv, i bVII bVI V, i bIII bVII iv, i i bVI bVII, i v, i bVI, i,"
        "i7 iv7, i i iv v, i bVII, i7 v7 iv7 i7, bVI bVII i i, i bVI iv v, i i bIII iv, i7 i7 bVIM v7, i iv bVII i",
        minor=True,
    ),
    Idiom(
        0.09,
        (HARMONIC, MINOR),
        "i iv V7 i, i V V7 i, iio7 V7 i i, i iv bVII bIII bVI iio V7 i, i i iv i V V i i, i bVI iv V, i viio i V,"
        "i7 iv7 iio7 V7, i I7 iv iv i V7 i i, i bII V7 i",
        minor=True,
    ),
    Idiom(0.06, (DORIAN, MINOR_PENTATONIC), "i7 IV7, i bIII IV i, i bVII IV i, i7 ii7, i7, i i bIII IV", minor=True),
    Idiom(
        0.12,
        (MINOR, PHRYGIAN, BLUES, MINOR_PENTATONIC),
        "i, i i i bVII, i i bVI bVII, i i bIII iv, i i i bII, i bIII i bVII, i i iv i, i i bVI v, i i iv iv i i v i",
        minor=True,
        riffs=True,
    ),
)


def progression(idiom: Idiom, tonic: int, *, chord_s: float, seconds: float, rng: np.random.Generator) -> list[Chord]:
    """Two of the idiom's progressions in turn, entered anywhere."""
    first, second = (str(text).split() for text in rng.choice(idiom.progressions.split(","), 2))
    numerals = first * int(rng.integers(1, 5)) + second * int(rng.integers(3))
    chords = []
    for place, start_s in enumerate(np.arange(0, seconds, chord_s).tolist(), int(rng.integers(len(numerals)))):
        [(sign, numeral, marks)] = re.findall("([b#]?)([iIvV]+)(.*)", numerals[place % len(numerals)])
        root = tonic + MAJOR[_NUMERALS.index(numeral.lower())] + (sign == "#") - (sign == "b")
        triad = QUALITIES["dim" if "o" in marks else "min" if numeral.islower() else "maj"]
        seventh = (10,) * ("7" in marks) + (11,) * ("M" in marks)
        chords.append(Chord(start_s, start_s + chord_s, root % 12, triad + seventh))
    return chords


def improvised(
    chords: Sequence[Chord], scale: Sequence[int], tonic: int, *, tick_s: float, rng: np.random.Generator
) -> Floats:
    """Rows of onset, offset and pitch: mostly by step, and resting on the tones of the chord and of the tonic."""
    pitches = np.arange(20) + rng.integers(50, 72)
    degrees = (pitches - tonic) % 12
    in_key = np.isin(degrees, scale) * (1 + 0.8 * (degrees == 0) + 0.4 * (degrees == 7)) + 0.01
    lengths = rng.choice([0.5, 1, 2, 3, 4], 200, p=rng.dirichlet([1, 5, 3, 1, 1])).tolist()
    rests, pitch = rng.uniform(0.02, 0.3), pitches[10]
    rows: list[tuple[float, float, int]] = []
    for start_s, end_s, root, steps in chords:
        in_chord = np.array([(tone - root) % 12 in steps for tone in pitches.tolist()])
        while start_s < end_s - 0.01 and lengths:
            ticks = lengths.pop()
            weights = (
                (in_key + in_chord * ticks) * np.exp(-np.abs(pitches - pitch) / 2.2) * (1 - 0.7 * (pitches == pitch))
            )
            pitch = pitches[weights.cumsum().searchsorted(rng.random() * weights.sum())]
            if rng.random() > rests or not rows:
                rows.append((start_s, min(start_s + ticks * tick_s, end_s), pitch))
            start_s += ticks * tick_s
    return np.array(rows, np.float64)


def harmonised(tune: Floats, gong: int, *, chord_s: float, rng: np.random.Generator) -> list[Chord]:
    """For each stretch of a pentatonic tune, a chord that holds much of it."""
    choices = [(0, "maj"), (9, "min"), (2, "min"), (7, "maj"), (5, "maj"), (4, "min")]
    triads = [((gong + step) % 12, QUALITIES[quality]) for step, quality in choices]
    holds = np.array([np.isin((tune[:, 2] - root) % 12, steps) for root, steps in triads])
    chords = []
    for start_s in np.arange(0, tune[-1, 1], chord_s).tolist():
        overlaps_s = np.maximum(np.minimum(tune[:, 1], start_s + chord_s) - np.maximum(tune[:, 0], start_s), 0)
        fits = holds @ overlaps_s / chord_s + rng.random(len(triads)) * np.linspace(0.4, 0.1, len(triads))
        chords.append(Chord(start_s, start_s + chord_s, *triads[fits.argmax()]))
    return chords
