"""Which line of a score each voice part sings, guessed from the parts' names and the pitch at which they sound."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median
from typing import Annotated

import msgspec

from mused_engine.errors import InputError
from mused_engine.score.lines import can_split, is_sung, take_apart
from mused_engine.score.model import Line, Part, Score
from mused_engine.singing.choir.voices import Voice

NAMES = {
    "S": r"\b(sop\w*|s|trebles?|descant|cantus|women|high)\b|女高|女声|童高|高声部",
    "A": r"\b(alt[oiu]?s?|a|contralt\w*|mezzo\w*|women|low)\b|女低|女中|女声|童低|低声部",
    "T": r"\b(ten|t[eé]nor\w*|t|men)\b|男高|男声",
    "B": r"\b(bass(e|es|i|o|us)?|b|bar|barit\w*|men)\b|男低|男中|男声",
}
NOT_THE_CHOIR = (
    r"solo|sax|flute|clarinet|trombone|recorder|guitar|drum|(double|string|electric|acoustic) bass|独唱|领唱"
)
STAND_INS = {"S": "SATB", "A": "ASBT", "T": "TBSA", "B": "BTAS"}
"""Whose line a section sings when the score has none for it."""
BASS_BELOW, SOPRANO_FROM, ALTO_FROM = 58, 65, 63
"""Of a line's middle pitch. Unless there is both a bass and a soprano, the piece is for equal voices."""


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    part: Annotated[int, msgspec.Meta(ge=0)]
    line: Annotated[int, msgspec.Meta(ge=0)] | None = None  # None for a part that is one line


class SingableLine(msgspec.Struct, frozen=True):
    place: Place
    name: str  # its part's
    lowest: int
    middle: float
    highest: int


def lines_of(part: Part) -> Sequence[Line]:
    """As `Place.line` counts them."""
    return take_apart(part) if can_split(part) else part.lines


def singable_lines(score: Score) -> list[SingableLine]:
    found = []
    for index, part in enumerate(score.parts):
        lines = lines_of(part)
        for number, line in enumerate(lines):
            if pitches := [note.tones[-1].pitch for note in line.notes if note.tones]:
                place = Place(index, number if len(lines) > 1 else None)
                found.append(SingableLine(place, part.name, round(min(pitches)), median(pitches), round(max(pitches))))
    return found


def guess_places(score: Score) -> dict[Voice, Place]:
    """A line for every voice part, so that the guess holds for any class. A clef has already moved the pitch."""
    lines = singable_lines(score)
    if not lines:
        raise InputError("passage_empty", "This part has no notes in these bars.")
    sung = [line for line in lines if _sections_in(line.name) or is_sung(score.parts[line.place.part])] or lines
    choral = [line for line in sung if not re.search(NOT_THE_CHOIR, line.name.casefold())] or sung
    sections = _by_pitch([line for line in choral if not _sections_in(line.name)]) | _by_name(choral)
    s, a, t, b = (next(sections[each] for each in STAND_INS[own] if each in sections) for own in "SATB")
    return {
        "soprano": s[0],
        "soprano_2": s[:2][-1],
        "alto": a[0],
        "alto_2": a[-1],
        "tenor": t[0],
        "tenor_2": t[:2][-1],
        "bass": b[0],
        "bass_2": b[-1],
        "high": s[0],
        "low": a[0],
    }


def _sections_in(name: str) -> str:
    """Such as "SA" for a part that is called S/A, SA or Women."""
    plain = re.sub(r"[\d_]+", " ", unicodedata.normalize("NFKC", name)).strip()
    if re.fullmatch("[SATB]+", plain):
        return "".join(section for section in NAMES if section in plain)
    words = re.sub(r"mezzo.?soprano", "mezzo", plain.casefold())
    # A letter among other words, as in "Part A", only numbers the part.
    if re.search(r"\b(part|voice|choir|group)\b|声部 ?[a-z]|[a-z] ?声部", words):
        words = re.sub(r"\b[a-z]\b", "", words)
    return "".join(section for section, pattern in NAMES.items() if re.search(pattern, words))


def _by_name(lines: list[SingableLine]) -> dict[str, list[Place]]:
    sections: dict[str, list[Place]] = {}
    for name in dict.fromkeys(line.name for line in lines):
        for section, places in _deal([line for line in lines if line.name == name], _sections_in(name)).items():
            sections.setdefault(section, []).extend(places)
    return sections


def _by_pitch(lines: list[SingableLine]) -> dict[str, list[Place]]:
    lines = sorted(lines, key=lambda line: -line.middle)
    if not lines or lines[-1].middle >= BASS_BELOW or lines[0].middle < SOPRANO_FROM:
        return _deal(lines, "SA") | _deal(lines, "TB")
    upper = len(lines) // 2 if len(lines) % 4 == 0 else sum(line.middle >= ALTO_FROM for line in lines)
    return _deal(lines[:upper], "SA") | _deal(lines[upper:], "TB")


def _deal(lines: list[SingableLine], sections: str) -> dict[str, list[Place]]:
    """From the top down. With too few lines sections share one, and with too many the upper sections divide."""
    places, count = [line.place for line in lines], len(sections)
    if len(places) <= count:
        return {section: [places[at * len(places) // count]] for at, section in enumerate(sections) if places}
    bounds = [-(-at * len(places) // count) for at in range(count + 1)] if count else []
    return {section: places[bounds[at] : bounds[at + 1]] for at, section in enumerate(sections)}
