"""ABC's letters and lengths as tones and ticks."""

import re
from functools import lru_cache
from typing import NamedTuple

from mused_engine.errors import InputError
from mused_engine.score.abc.draft import Log
from mused_engine.score.abc.fields import ACCIDENTALS, Settings
from mused_engine.score.model import MAX_TYPED_QUARTERS, MIDI_PITCHES, QUARTER, Tone
from mused_engine.score.spelling import spell, tone_of_letter

LENGTH = r"[0-9]{0,4}+(?:/{1,6}+[0-9]{0,4}+)?"
NOTE = rf"(?:\^[\^/]?|_[_/]?|=)?[A-Ga-g][,']{{0,9}}+{LENGTH}"
_PARTS = re.compile(r"([\^_=/]*)(.)([,']*)(.*)")


class Head(NamedTuple):
    accidental: float | None
    letter: str
    octave: int
    length: str


@lru_cache(maxsize=4096)
def read_head(typed: str) -> Head:
    accidental, letter, octaves, length = _PARTS.findall(typed)[0]
    octave = 4 + letter.islower() + octaves.count("'") - octaves.count(",")
    return Head(ACCIDENTALS.get(accidental), letter.upper(), octave, length)


@lru_cache(maxsize=4096)
def scaled(ticks: int, length: str) -> int:
    """Ticks multiplied by a length such as `3`, `/`, `//` or `3/2`."""
    above, slash, below = length.partition("/")
    divisor = int(below.lstrip("/") or 2) << below.count("/") if slash else 1
    return ticks * int(above or 1) // divisor if divisor else 0


def bad_length(log: Log) -> InputError:
    cause = f"a note must have a length, of {MAX_TYPED_QUARTERS} quarter notes at most."
    return log.error("abc_note_length", cause, limit=MAX_TYPED_QUARTERS)


def is_length(ticks: int) -> bool:
    return 0 < ticks <= MAX_TYPED_QUARTERS * QUARTER


class Pitches:
    """The accidentals in force in one voice."""

    def __init__(self, settings: Settings, propagation: str, log: Log) -> None:
        self._settings, self._log = settings, log
        self._propagation = propagation  # through the bar to the same "octave", to every "pitch", or "not" at all
        self.in_bar: dict[tuple[str, int], float] = {}

    def tone(self, head: Head, tied_from: dict[tuple[str, int], Tone]) -> Tone:
        """A tie carries its accidental over a barline, for one note."""
        alter, letter, octave, _ = head
        settings = self._settings
        place = letter, 0 if self._propagation == "pitch" else octave
        if alter is None:
            if (letter, octave) in tied_from:
                return tied_from[letter, octave]
            alter = self.in_bar.get(place, settings.alters.get(letter, 0))
        elif self._propagation != "not":
            self.in_bar[place] = alter
        shifted = octave + settings.octaves + settings.clef_octaves
        if tone := _sounding(letter, alter, shifted, settings.semitones, settings.fifths):
            return tone
        raise self._log.error("abc_pitch_range", f"this {letter} is too high or too low.", letter=letter)


@lru_cache(maxsize=4096)
def _sounding(letter: str, alter: float, octave: int, semitones: int, fifths: int) -> Tone | None:
    tone = tone_of_letter(letter, alter, octave)
    if semitones:
        tone = spell(tone.pitch + semitones, transposed_key(fifths, semitones))
    return tone if round(tone.pitch) in MIDI_PITCHES else None


def transposed_key(fifths: int, semitones: int) -> int:
    return (fifths + 7 * semitones + 6) % 12 - 6 if semitones % 12 else fifths
