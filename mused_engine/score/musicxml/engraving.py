"""What an engraver decides: clefs, the notes as they are drawn, their beams, stems and accidentals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from statistics import median

from mused_engine.score.model import QUARTER, Bar, Line, Note, Part, Tone
from mused_engine.score.musicxml.vocabulary import BASS_NAME, TENOR_NAME
from mused_engine.score.note_values import NoteValue, beat_ticks, note_values, place_in_bar
from mused_engine.score.spelling import letter_of, signature_alter

TREBLE = "<sign>G</sign><line>2</line>"
TENOR = TREBLE + "<clef-octave-change>-1</clef-octave-change>"
BASS = "<sign>F</sign><line>4</line>"
_MIDDLE_C = 60
_HAND_LEEWAY = 4
"""Semitones by which a hand's median may cross middle C before it gives up its usual clef."""
_TENOR_LOWEST, _TENOR_MEDIAN = 47, 55
"""B2 and G3: a voice that goes or lies lower is a bass."""


@dataclass(slots=True)
class Glyph:
    """One drawn note, chord or rest. A `Note` that needs ties is several."""

    note: Note
    onset: int
    value: NoteValue
    is_first: bool
    is_last: bool
    tones: tuple[Tone, ...]
    held: frozenset[float]  # the pitches that a tie brings here
    beams: tuple[str, ...] = ()
    accidentals: tuple[float, ...] = ()  # the pitches that need a sign
    stem: str = ""
    closes_tuplet: bool = False


def clef_of(part: Part, staff: int) -> str:
    pitches = [tone.pitch for line in part.lines if line.staff == staff for note in line.notes for tone in note.tones]
    if not pitches:
        return TREBLE if staff == 1 else BASS
    middle = median(pitches)
    if part.instrument != "voice" or any(line.staff > 1 for line in part.lines):
        return TREBLE if middle >= _MIDDLE_C + (-_HAND_LEEWAY if staff == 1 else _HAND_LEEWAY) else BASS
    if BASS_NAME.search(part.name) and middle < _MIDDLE_C + _HAND_LEEWAY:
        return BASS
    if middle >= _MIDDLE_C + (2 * _HAND_LEEWAY if TENOR_NAME.search(part.name) else 0):
        return TREBLE
    return TENOR if min(pitches) >= _TENOR_LOWEST and middle >= _TENOR_MEDIAN else BASS


def engrave(part: Part, bars: Sequence[Bar]) -> list[list[list[Glyph]]]:
    """The glyphs of each line, bar by bar."""
    lines = [_glyphs(line, bars) for line in part.lines]
    for staff in {line.staff for line in part.lines}:
        sharing = (glyphs for glyphs, line in zip(lines, part.lines, strict=True) if line.staff == staff)
        for bar, *voices in zip(bars, *sharing, strict=True):
            voices = [voice for voice in voices if voice]
            for index, voice in enumerate(voices):
                _beam(voice, bar)
                for glyph in voice if len(voices) > 1 else ():
                    glyph.stem = "down" if index % 2 else "up"
            _mark_accidentals(sorted((glyph for voice in voices for glyph in voice), key=attrgetter("onset")), bar)
    return lines


def _glyphs(line: Line, bars: Sequence[Bar]) -> list[list[Glyph]]:
    by_bar: list[list[Glyph]] = [[] for _ in bars]
    index = 0
    untied: frozenset[float] = frozenset()
    held = untied
    last_main: Glyph | None = None
    for note in line.notes:
        while index + 1 < len(bars) and note.onset >= bars[index + 1].onset:
            index += 1
        values, onset = note_values(note, bars[index]), note.onset
        for place, value in enumerate(values):
            if place:
                held = frozenset(tone.pitch for tone in note.tones)
            ties = held if note.duration else untied
            by_bar[index].append(Glyph(note, onset, value, not place, place == len(values) - 1, note.tones, ties))
            onset += value.duration
        if note.duration:
            held = frozenset(tone.pitch for tone in note.tones if tone.tied)
            if last_main and note.tuplet and not _opens_tuplet(note, last_main, bars[index]):
                last_main.closes_tuplet = False
            last_main = by_bar[index][-1]
            last_main.closes_tuplet = note.tuplet is not None
    return by_bar


def _opens_tuplet(note: Note, before: Glyph, bar: Bar) -> bool:
    return not note.tuplet or note.tuplet.first or note.onset == bar.onset or not before.note.tuplet


def _flags(glyph: Glyph) -> int:
    return (QUARTER // glyph.value.base).bit_length() - 1


def _beam(voice: list[Glyph], bar: Bar) -> None:
    for run in _beamed_runs(voice, bar):
        if len(run) < 2:
            continue
        flags = [0, *map(_flags, run), 0]
        for glyph, before, own, after in zip(run, flags, flags[1:], flags[2:], strict=False):
            hook = "backward hook" if before else "forward hook"
            kinds = ((hook, "begin"), ("end", "continue"))
            glyph.beams = tuple(kinds[before > level][after > level] for level in range(own))


def _beamed_runs(voice: list[Glyph], bar: Bar) -> Iterator[list[Glyph]]:
    """Flagged notes that follow one another within a beat or a tuplet."""
    beat = beat_ticks(bar.metre)
    if beat < QUARTER and bar.metre.beats % 3:
        beat *= 2  # In 5/8 or 7/16 single beats would leave every note flagged.
    run: list[Glyph] = []
    group, end = -1, -1
    in_tuplet = False
    for glyph in voice:
        if not glyph.note.duration:
            continue
        previous, group = group, group if in_tuplet else place_in_bar(glyph.onset, bar) // beat
        is_flagged = glyph.value.base < QUARTER and (glyph.tones or glyph.note.unpitched)
        if group != previous or glyph.onset != end or not is_flagged:
            yield run
            run = []
        if is_flagged:
            run.append(glyph)
        end, in_tuplet = glyph.onset + glyph.value.duration, bool(glyph.note.tuplet) and not glyph.closes_tuplet
    yield run
    for (grace, _), graces in groupby(voice, lambda glyph: (glyph.note.grace, glyph.note.onset)):
        if grace:
            yield list(graces)


def _mark_accidentals(glyphs: list[Glyph], bar: Bar) -> None:
    """An accidental holds on its line or space to the end of the bar, for every voice of the staff."""
    in_force: dict[float, float] = {}
    for glyph in glyphs:
        for tone in glyph.tones:
            white_key = round(tone.pitch - tone.alter)
            expected = in_force.get(white_key)
            if expected is None:
                expected = in_force[white_key] = signature_alter(letter_of(tone).step, bar.fifths)
            if tone.alter != expected and tone.pitch not in glyph.held:
                glyph.accidentals += (tone.pitch,)
                in_force[white_key] = tone.alter
