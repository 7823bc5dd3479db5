"""A few notes of jianpu, as people type them into a search box. Rhythm is read past, since no note matcher uses it."""

import re
import unicodedata
from dataclasses import dataclass

from mused_engine.errors import InputError
from mused_engine.search.methods.names import LEAST_NOTES, MOST_NOTES

MOST_CHARACTERS = 500
# More marks than this on a note are a key that was held down.
MOST_OCTAVES = 3

# An i looks like a 1 with a dot above it, and is often typed for one.
SEMITONES = {"1": 0, "2": 2, "3": 4, "4": 5, "5": 7, "6": 9, "7": 11, "i": 12}
SIGNS = {"#": 1, "♯": 1, "b": -1, "♭": -1, "$": -1, "♮": 0, "=": 0}
# Phones and Chinese keyboards curl quotation marks, and pair two of them.
OCTAVES = {
    **dict.fromkeys("'`\u2018\u2019\u2032\N{COMBINING DOT ABOVE}", 1),
    **dict.fromkeys('"“”', 2),
    **dict.fromkeys(",\N{COMBINING DOT BELOW}", -1),
}

_SIGN, _OCTAVE = (f"[{re.escape(''.join(marks))}]" for marks in (SIGNS, OCTAVES))
_HEADING = re.compile(r"^\s*(1\s*=\s*[#♯b♭$]?[a-g]([#♯b♭$](?![1-7]))?)?[\s,]*((?:[2-69]|12)/[248](?=\s))?")
_TOKEN = re.compile(
    rf"(?P<note>{_SIGN}*[1-7i](?:{_OCTAVE}|{_SIGN})*)"
    r"|[\s0|‖丨:;,、.。·•\-\u2013—_~/()\[\]\u200b\ufeff\N{COMBINING LOW LINE}\N{COMBINING DOUBLE LOW LINE}]"
    rf"|{_OCTAVE}|(?P<other>.)"
)
_SIGN_BETWEEN_NOTES = re.compile(rf"[1-7i]{_OCTAVE}*{_SIGN}+[1-7i]")


@dataclass(frozen=True)
class TypedNotes:
    pitches: tuple[int, ...]  # in semitones above the plain 1
    has_octaves: bool


def read_notes(text: str) -> TypedNotes:
    if len(text) > MOST_CHARACTERS:
        raise _too_many()
    text = _HEADING.sub("", unicodedata.normalize("NFKD", text).lower())
    if unclear := _SIGN_BETWEEN_NOTES.search(text):
        raise InputError(
            "notes_sign_unclear",
            f"The sign in {unclear[0]} could belong to either note. Put a space between the notes.",
            text=unclear[0],
        )
    notes = []
    for token in _TOKEN.finditer(text):
        if other := token["other"]:
            raise InputError("notes_unreadable", f"“{other}” is not a note. Use the digits 1 to 7.", text=other)
        if token["note"]:
            notes.append(token["note"])
    if len(notes) < LEAST_NOTES:
        raise InputError("notes_too_few", f"Give at least {LEAST_NOTES} notes.", least=LEAST_NOTES)
    if len(notes) > MOST_NOTES:
        raise _too_many()
    return TypedNotes(tuple(map(_pitch, notes)), any(mark in OCTAVES or mark == "i" for mark in "".join(notes)))


def _pitch(note: str) -> int:
    octaves = min(max(sum(OCTAVES.get(mark, 0) for mark in note), -MOST_OCTAVES), MOST_OCTAVES)
    return 12 * octaves + sum(SEMITONES.get(mark, 0) + SIGNS.get(mark, 0) for mark in note)


def _too_many() -> InputError:
    return InputError("notes_too_many", f"Give at most {MOST_NOTES} notes. A line or two is enough.", most=MOST_NOTES)
