"""One line of a part as digits, bar by bar."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from mused_engine.score.model import QUARTER, Bar, Mark, Metre, Note, Tone
from mused_engine.score.note_values import beat_ticks, note_values
from mused_engine.score.sheet.figures import figures_of
from mused_engine.score.sheet.spans import HAIRPIN_MARKS, SpanEnds, span_ends
from mused_engine.score.sheet.structs import Accidental, Hairpin, SheetNote, SheetSyllable, SheetTone
from mused_engine.score.spelling import degree_of

_ACCIDENTALS: dict[int, Accidental] = {-2: "double_flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double_sharp"}
_GRACE_UNDERLINES = 2
_STRING_BELOW = {1: 6, 2: 1, 3: 2, 4: 3, 5: 3, 6: 5, 7: 6}
_TRAILING_MARKS = frozenset({Mark.BREATH, Mark.FERMATA})
"""These go on the last of the digits that a note is written with, and other marks on the first."""

InForce = dict[tuple[int, int], int]
"""The accidental that holds to the barline, by degree and octave."""


@lru_cache(maxsize=4096)
def beats_of(ticks: int) -> float:
    """Rounded to keep the JSON short, yet fine enough to tell any two written times apart."""
    return round(ticks / QUARTER, 4) if ticks % QUARTER else ticks // QUARTER


def write_line(
    notes: Sequence[Note], bars: Sequence[Bar], leads: Sequence[int]
) -> Iterator[tuple[int, tuple[SheetNote, ...]]]:
    """For each bar, the index of its first note and what it shows. `leads` are the ticks that each pickup lacks."""
    writer, first = _Writer(notes), 0
    onsets = list(map(attrgetter("onset"), notes))
    for bar, lead in zip(bars, leads, strict=True):
        stop = bisect_left(onsets, bar.end, first)
        yield first, writer.write_bar(first, stop, bar, lead) if stop > first else ()
        first = stop


class _Writer:
    """Carries ties, slurs and a hairpin from each note to the next."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._notes, self._ends = notes, span_ends(notes)
        self._previous: tuple[Tone, ...] = ()
        self._slurs = 0
        self._hairpin: Hairpin | None = None

    def write_bar(self, first: int, stop: int, bar: Bar, lead: int) -> tuple[SheetNote, ...]:
        shown: list[SheetNote] = []
        in_force: InForce = {}
        beat, beamer = beat_ticks(bar.metre), _Beamer(bar.metre, lead)
        for index in range(first, stop):
            note = self._notes[index]
            tones = self._tones(note, bar.fifths, in_force)
            figures = figures_of(note_values(note, bar), beat, bool(tones) or note.unpitched)
            time, last = note.onset - bar.onset, len(figures) - 1
            is_bare = not (note.lyrics or note.marks or note.text or note.tuplet or note.grace or note.unpitched)
            for place, (duration, underlines, dots, dashes) in enumerate(figures):
                tied = _tied_within(tones, place, last) if last else tones
                digit = SheetNote(beats_of(time), beats_of(duration), index - first, tied, underlines, dots, dashes)
                if not is_bare:
                    digit = _dressed(digit, note, place, last)
                if self._slurs or self._hairpin or index in self._ends:
                    digit = self._spanned(digit, self._ends.get(index) if place == 0 else None)
                beamer.add(shown, digit, time, duration)
                time += duration
        return tuple(shown)

    def _tones(self, note: Note, fifths: int, in_force: InForce) -> tuple[SheetTone, ...]:
        tones = []
        for tone in note.tones:
            shown, semitones = _plain_tone(tone, fifths)
            if any(held.tied and held.pitch == tone.pitch for held in self._previous) and not note.grace:
                shown = replace(shown, tie_in=True)
            elif (semitones or in_force) and in_force.get((shown.degree, shown.octave), 0) != semitones:
                in_force[shown.degree, shown.octave] = semitones
                shown = replace(shown, accidental=_ACCIDENTALS[semitones])
            tones.append(replace(shown, tie_out=False) if note.grace else shown)
        if not note.grace:
            self._previous = note.tones
        return tuple(tones)

    def _spanned(self, digit: SheetNote, ends: SpanEnds | None) -> SheetNote:
        digit = replace(digit, slurs_in=self._slurs, hairpin_in=self._hairpin)
        if ends is None:
            return digit
        self._slurs += ends.slurs_opened - ends.slurs_closed
        self._hairpin = ends.hairpin_opened or (None if ends.hairpin_closed else self._hairpin)
        return replace(
            digit,
            slurs_closed=ends.slurs_closed,
            slurs_opened=ends.slurs_opened,
            hairpin_closed=ends.hairpin_closed,
            hairpin_opened=ends.hairpin_opened,
        )


class _Beamer:
    """Joins the underlines of the notes of one beat, or of one tuplet."""

    def __init__(self, metre: Metre, lead: int) -> None:
        beat = beat_ticks(metre)
        self._lead, self._beat = lead, beat if metre.unit >= 8 and metre.beats % 3 == 0 else QUARTER
        # In 5/8 and 7/8 the odd eighth joins the last pair.
        self._last_group = max(1, metre.ticks // self._beat) - 1 if metre.ticks % self._beat else None
        self._open: tuple[int, int, int] | None = None  # the place in the list, the group and the end of the last note

    def add(self, shown: list[SheetNote], digit: SheetNote, time: int, duration: int) -> None:
        if not digit.grace:
            group = -digit.tuplet or self._group_at(time)
            if self._open and digit.underlines and not digit.tuplet_first and self._open[1:] == (group, time):
                before = shown[self._open[0]]
                shown[self._open[0]] = replace(before, beams=min(before.underlines, digit.underlines))
            self._open = (len(shown), group, time + duration) if digit.underlines else None
        shown.append(digit)

    def _group_at(self, time: int) -> int:
        group = (time + self._lead) // self._beat
        return group if self._last_group is None else min(group, self._last_group)


@lru_cache(maxsize=4096)
def _plain_tone(tone: Tone, fifths: int) -> tuple[SheetTone, int]:
    """The tone with no accidental shown, and the semitones by which it is altered."""
    degree = degree_of(tone, fifths)
    semitones = max(-2, min(2, int(degree.accidental)))
    cents = round(100 * (degree.accidental - semitones))
    return SheetTone(degree.number, degree.octave, None, cents, tone.finger, tie_out=tone.tied), semitones


def _tied_within(tones: tuple[SheetTone, ...], place: int, last: int) -> tuple[SheetTone, ...]:
    if place:
        tones = tuple(SheetTone(tone.degree, tone.octave, tie_in=True, tie_out=tone.tie_out) for tone in tones)
    return tones if place == last else tuple(replace(tone, tie_out=True) for tone in tones)


def _dressed(digit: SheetNote, note: Note, place: int, last: int) -> SheetNote:
    marks = note.marks and tuple(
        mark for mark in note.marks if mark not in HAIRPIN_MARKS and place == last * (mark in _TRAILING_MARKS)
    )
    return replace(
        digit,
        underlines=_GRACE_UNDERLINES if note.grace else digit.underlines,
        unpitched=note.unpitched,
        grace=note.grace,
        tuplet=note.tuplet.actual if note.tuplet else 0,
        tuplet_first=bool(note.tuplet and note.tuplet.first and not place),
        marks=marks,
        pressed=_pressed_string(digit.tones[-1]) if digit.tones and Mark.PRESS in marks else 0,
        lyrics=() if place else tuple([SheetSyllable(each.text, each.verse, each.hyphen) for each in note.lyrics]),
        text="" if place else note.text,
    )


def _pressed_string(tone: SheetTone) -> int:
    """A sharpened open string is pressed itself, and any other note on the string below it."""
    is_sharpened = tone.accidental == "sharp" or tone.cents > 0
    return tone.degree if is_sharpened and tone.degree in _STRING_BELOW.values() else _STRING_BELOW[tone.degree]
