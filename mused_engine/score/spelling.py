"""Naming pitches: as letters, as jianpu degrees, and by the key signature that they fall in."""

from typing import NamedTuple

from mused_engine.score.model import Tone

LETTERS = "CDEFGAB"
MAX_FIFTHS = 7
_WHITE_KEYS = (0, 2, 4, 5, 7, 9, 11)
_CIRCLE = "FCGDAEB"
_FLATTEST_FIFTHS = -4
"""Chromatic notes are the twelve fifths from here: in C, A flat, E flat and B flat, but F sharp and C sharp."""


class Letter(NamedTuple):
    """A pitch as staff notation names it. Middle C is `Letter("C", 0, 4)`."""

    step: str
    alter: float
    octave: int


class Degree(NamedTuple):
    """A pitch as jianpu names it in some key."""

    number: int  # 1 to 7
    accidental: float = 0  # semitones above that degree of the major scale
    octave: int = 0  # dots above the digit, or below when negative


def spell(pitch: float, fifths: int) -> Tone:
    """The natural spelling of a pitch in a key. A microtone is spelt from the nearest semitone."""
    semitone = round(pitch)
    flattest = fifths + _FLATTEST_FIFTHS
    alter = _alter_at(flattest + (7 * semitone - flattest) % 12)
    if abs(alter) > 1:  # outside the key, where a plain neighbouring letter reads better than a double sign
        return spell(pitch, 0)
    return Tone(pitch, alter + pitch - semitone)


def letter_of(tone: Tone) -> Letter:
    octave, step = divmod(_staff_position(tone), 7)
    return Letter(LETTERS[step], tone.alter, octave)


def tone_of_letter(step: str, alter: float, octave: int) -> Tone:
    return Tone(_white_key(7 * octave + LETTERS.index(step)) + alter, alter)


def degree_of(tone: Tone, fifths: int) -> Degree:
    position = _staff_position(tone)
    octave, step = divmod(position - _tonic_position(fifths), 7)
    return Degree(step + 1, tone.alter - signature_alter(LETTERS[position % 7], fifths), octave)


def tone_of_degree(degree: Degree, fifths: int) -> Tone:
    octave, step = divmod(_tonic_position(fifths) + degree.number - 1 + 7 * degree.octave, 7)
    return tone_of_letter(LETTERS[step], signature_alter(LETTERS[step], fifths) + degree.accidental, octave)


def signature_alter(step: str, fifths: int) -> int:
    """The sharp (1) or flat (-1) that a key signature gives a letter."""
    return (fifths + 6 - _CIRCLE.index(step)) // 7


def key_name(fifths: int, *, minor: bool = False) -> str:
    """The tonic of a key signature, such as `D`, `F#` or `Bb`."""
    place = fifths + 3 * minor
    alter = _alter_at(place)
    return _CIRCLE[(place + 1) % 7] + "#" * alter + "b" * -alter


def fifths_of(step: str, alter: int = 0) -> int:
    """The signature of the major key on a tonic."""
    return writable_fifths(_CIRCLE.index(step) - 1 + 7 * alter)


def writable_fifths(fifths: int) -> int:
    """A signature that would need double signs gives its twin: G sharp, A flat."""
    return fifths if abs(fifths) <= MAX_FIFTHS else (fifths + 6) % 12 - 6


def _alter_at(fifths_above_c: int) -> int:
    return (fifths_above_c + 1) // 7


def _tonic_position(fifths: int) -> int:
    """The undotted 1: C to G lie from middle C up, A and B just below it, as singers and guzheng players read them."""
    step = 4 * fifths % 7
    return step + 7 * (3 if LETTERS[step] in "AB" else 4)


def _staff_position(tone: Tone) -> int:
    """White keys above C0."""
    octave, pitch_class = divmod(round(tone.pitch - tone.alter), 12)
    return 7 * (octave - 1) + _WHITE_KEYS.index(pitch_class)


def _white_key(position: int) -> int:
    octave, step = divmod(position, 7)
    return 12 * (octave + 1) + _WHITE_KEYS[step]
