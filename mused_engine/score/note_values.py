"""A note's duration as the written values that an engraver would tie together."""

from functools import lru_cache
from typing import NamedTuple

from mused_engine.score.model import QUARTER, Bar, Metre, Note

BREVE = 8 * QUARTER
SHORTEST = QUARTER // 32
"""A 128th note."""
_BASES = tuple(SHORTEST << doublings for doublings in range((BREVE // SHORTEST).bit_length()))
_SINGLE_VALUES = {2 * base - (base >> dots): (base, dots) for base in _BASES for dots in range(3)}


class NoteValue(NamedTuple):
    """One written note. The durations of a note's values add up to its own."""

    base: int  # the ticks of the plain value, before dots and tuplet: QUARTER // 2 is an eighth
    dots: int
    duration: int  # the ticks that it sounds for
    exact: bool = True  # False where no value has this duration, and `base` is only the nearest


def beat_ticks(metre: Metre) -> int:
    """The beat by which notes are beamed: a dotted one in 3/8, 6/8, 6/4, 9/8 and the like."""
    is_compound = metre.beats % 3 == 0 and (metre.beats > 3 or metre.unit >= 8)
    return 4 * QUARTER * (3 if is_compound else 1) // metre.unit


def place_in_bar(onset: int, bar: Bar) -> int:
    """Ticks after the downbeat. The pickup that opens a piece is the end of a full bar."""
    return onset - bar.onset + (0 if bar.onset else max(0, bar.metre.ticks - bar.duration))


def note_values(note: Note, bar: Bar) -> tuple[NoteValue, ...]:
    """One value or more, for any note of `bar`. A grace note is an eighth of no duration."""
    if not note.duration:
        return (NoteValue(QUARTER // 2, 0, 0),)
    if note.tuplet:
        return _in_tuplet(note.duration, note.tuplet.actual, note.tuplet.normal)
    return _by_the_beat(place_in_bar(note.onset, bar), note.duration, bar.metre, not (note.tones or note.unpitched))


@lru_cache(maxsize=4096)
def _in_tuplet(duration: int, actual: int, normal: int) -> tuple[NoteValue, ...]:
    written, remainder = divmod(duration * actual, normal)
    if not remainder and _is_writable(written):
        values = tuple(value._replace(duration=value.duration * normal // actual) for value in _longest_first(written))
        if sum(value.duration for value in values) == duration:
            return values
    return (_nearest(written, duration),)


@lru_cache(maxsize=4096)
def _by_the_beat(place: int, duration: int, metre: Metre, is_rest: bool) -> tuple[NoteValue, ...]:
    if not _is_writable(duration):
        return (_nearest(duration, duration),)
    beat = beat_ticks(metre)
    if place % SHORTEST or beat % SHORTEST or (duration in _SINGLE_VALUES and duration % SHORTEST):
        return _longest_first(duration)
    to_next_beat = min(duration, -place % beat)
    if duration in _SINGLE_VALUES and _shows_the_beat(place, duration, metre, is_rest):
        return _longest_first(duration)
    if 0 < to_next_beat < duration:
        rest_of_it = _by_the_beat(place + to_next_beat, duration - to_next_beat, metre, is_rest)
        return _longest_first(to_next_beat) + rest_of_it
    return _longest_first(duration - duration % beat, beat) + _longest_first(duration % beat)


def _is_writable(ticks: int) -> bool:
    return ticks in _SINGLE_VALUES or ticks % SHORTEST == 0


def _shows_the_beat(place: int, duration: int, metre: Metre, is_rest: bool) -> bool:
    """Whether one value may stand here without hiding where the beats fall."""
    beat = beat_ticks(metre)
    if place % beat + duration <= beat:
        return True
    if beat not in _BASES:  # a dotted beat
        return place % beat == duration % beat == 0
    if place % beat == 0:
        return True
    middle = metre.ticks // 2
    hides_middle = metre.beats % 4 == 0 and place < middle < place + duration
    return not is_rest and not hides_middle and 2 * (place % beat) == beat and duration in (beat, 3 * beat // 2)


def _longest_first(ticks: int, step: int = SHORTEST) -> tuple[NoteValue, ...]:
    """Values that are whole numbers of `step`. Double dots are only for a note that needs no tie."""
    values = []
    while ticks:
        fitting = (each for each, (_, dots) in _SINGLE_VALUES.items() if each <= ticks and dots < 2 and not each % step)
        taken = ticks if ticks in _SINGLE_VALUES else max(fitting, default=SHORTEST)
        values.append(NoteValue(*_SINGLE_VALUES[taken], taken))
        ticks -= taken
    return tuple(values)


def _nearest(written: int, duration: int) -> NoteValue:
    plain = (ticks for ticks, (_, dots) in _SINGLE_VALUES.items() if dots < 2)
    return NoteValue(*_SINGLE_VALUES[min(plain, key=lambda ticks: abs(ticks - written))], duration, exact=False)
