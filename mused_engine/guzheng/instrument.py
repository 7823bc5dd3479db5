"""The 21-string guzheng: its tunings, and the string on which a pitch is played.

String 1 is the highest. The open strings are pentatonic; the left hand presses a string to raise it.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from operator import neg
from typing import NamedTuple

from mused_engine.errors import InputError
from mused_engine.score.model import Score

STRINGS = 21
OCTAVE_STRINGS = 5
MAX_PRESS_SEMITONES = 3


class Place(NamedTuple):
    string: int
    pressed: float  # semitones above the open string; whole unless the pitch is a microtone


@dataclass(frozen=True)
class Tuning:
    name: str
    fifths: int  # its key signature
    open_pitches: tuple[int, ...]  # from string 1 down

    def pitch_of(self, string: int) -> int:
        return self.open_pitches[string - 1]

    def find(self, pitch: float) -> Place | None:
        """The string that needs the least pressing, or None when the pitch is beyond the instrument."""
        index = bisect_left(self.open_pitches, -pitch, key=neg)
        if index == STRINGS or (pressed := pitch - self.open_pitches[index]) > MAX_PRESS_SEMITONES:
            return None
        return Place(index + 1, int(pressed) if pressed % 1 == 0 else pressed)

    def place(self, pitch: float, *, bar: int) -> Place:
        """As `find`, but a pitch beyond the instrument is an error that names its bar."""
        if place := self.find(pitch):
            return place
        if pitch < self.open_pitches[-1]:
            message = f"Bar {bar} has a note below the guzheng's lowest string in 1={self.name}. Move it up an octave."
            raise InputError("note_below_guzheng", message, bar=bar, tuning=self.name)
        message = f"Bar {bar} has a note above the guzheng's highest string in 1={self.name}. Move it down an octave."
        raise InputError("note_above_guzheng", message, bar=bar, tuning=self.name)


def _tuning(name: str, fifths: int) -> Tuning:
    """Each step round the circle of fifths from D moves the bridges of one degree by a semitone."""
    pentatonic = [pitch for pitch in range(37, 88) if (pitch - 7 * fifths) % 12 in (0, 2, 4, 7, 9)]
    return Tuning(name, fifths, tuple(reversed(pentatonic[:STRINGS])))


TUNINGS = {name: _tuning(name, fifths) for name, fifths in {"D": 2, "G": 1, "C": 0, "F": -1, "Bb": -2, "A": 3}.items()}
"""The commonest first, which is the order in which ties are settled."""

_KEY = re.compile(r"(?:1=)?(?:(bb|b♭|♭b|降b|b-?flat)|([acdfg]))(?:大?调|大?調|major|maj)?")
_FA_AND_TI = (5, 11)
_ACCIDENTAL_COST = 3
"""Pressing for 4 and 7 is everyday playing, and costs 1. Any other pressed note suggests the wrong tuning."""
_PLAIN_MISFIT = 0.12
"""The share of its notes that another tuning must spare a piece before its key signature is set aside."""


def tuning_named(key: str) -> Tuning:
    """The tuning that "G", "1=G", "g调", "B♭" or "降B" names."""
    typed = _KEY.fullmatch("".join(unicodedata.normalize("NFKC", key).lower().split()))
    if not typed:
        tunings = ", ".join(TUNINGS)
        message = f'"{key[:20]}" is not a guzheng tuning. Choose one of {tunings}.'
        raise InputError("unknown_tuning", message, key=key[:20], tunings=tunings)
    return TUNINGS["Bb" if typed[1] else typed[2].upper()]


def tuning_of(score: Score, key: str | None = None) -> Tuning:
    """The tuning that `key` names; else the key signature's, unless it has none or the notes plainly need another."""
    if key:
        return tuning_named(key)
    parts = [part for part in score.parts if part.instrument == "guzheng"] or score.parts
    notes = (note for part in parts for line in part.lines for note in line.notes)
    counts = Counter(round(tone.pitch) % 12 for note in notes for tone in note.tones)

    def share(tuning: Tuning, degrees: tuple[int, ...]) -> float:
        return sum(counts[(7 * tuning.fifths + degree) % 12] for degree in degrees) / max(counts.total(), 1)

    def accidentals(tuning: Tuning) -> float:
        return share(tuning, (1, 3, 6, 8, 10))

    def pressing(tuning: Tuning) -> float:
        return share(tuning, _FA_AND_TI) + _ACCIDENTAL_COST * accidentals(tuning)

    best = min(TUNINGS.values(), key=pressing)
    signatures = Counter(bar.fifths for bar in score.bars).most_common(1)
    stated = next((tuning for tuning in TUNINGS.values() for fifths, _ in signatures if tuning.fifths == fifths), best)
    # A file with no key signature reads as C, so C also gives way to a tuning that needs no pressing at all.
    misfit: Callable[[Tuning], float] = pressing if stated.name == "C" and not pressing(best) else accidentals
    return best if misfit(stated) - misfit(best) >= _PLAIN_MISFIT else stated
