"""Cutting a line into the figures that jianpu writes: digits of plain lengths, with hidden rests in the gaps."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from mused_engine.score.model import QUARTER, Bar, Line, Note
from mused_engine.score.note_values import note_values

_MAX_RATIO_TERM = 99
_SHORT_LENGTHS = {
    2 * (QUARTER >> beams) - (QUARTER >> beams + dots): "/" * beams + "." * dots
    for beams in range(6)
    for dots in range(3)
}


@dataclass(slots=True)
class Figure:
    """A digit or chord with its dashes and grace notes."""

    note: Note
    bar: int
    graces: Sequence[Note] = ()
    hidden: bool = False

    @property
    def written_ticks(self) -> int:
        tuplet = self.note.tuplet
        return self.note.duration * tuplet.actual // tuplet.normal if tuplet else self.note.duration


def length_signs(ticks: int) -> tuple[str, str]:
    """What touches the digit, and the dashes after it."""
    if ticks in _SHORT_LENGTHS:
        return _SHORT_LENGTHS[ticks], ""
    quarters, left = divmod(ticks, QUARTER)
    if quarters and left in (0, QUARTER // 2):
        return "", " -" * (quarters - 1) + "." * bool(left)
    return f"{{{Fraction(ticks, QUARTER)}}}", ""


def figures_of(line: Line, bars: Sequence[Bar]) -> Iterator[Figure]:
    """They fill every bar."""
    onsets = [bar.onset for bar in bars]
    in_bar: list[list[Note]] = [[] for _ in bars]
    for note in line.notes:
        in_bar[bisect_right(onsets, note.onset) - 1].append(note)
    for index, (bar, notes) in enumerate(zip(bars, in_bar, strict=True)):
        now = bar.onset
        for onset, group in groupby(notes, attrgetter("onset")):
            if onset > now:
                yield Figure(Note(now, onset - now), index, hidden=True)
            together = list(group)
            graces = [note for note in together if not note.duration]
            main = next((note for note in together if note.duration), None)
            figures = [Figure(piece, index) for piece in _pieces(main, bar)] if main else []
            if not figures:  # grace notes need a note to touch
                figures = [Figure(Note(onset, 0), index, hidden=True)]
            figures[-1].graces = [note for note in graces if note.grace == "after"]
            figures[0].graces = [*(note for note in graces if note.grace != "after"), *figures[0].graces]
            yield from figures
            now = onset + (main.duration if main else 0)
        if now < bar.end or not notes:
            yield Figure(Note(now, bar.end - now), index, hidden=True)


def _pieces(note: Note, bar: Bar) -> list[Note]:
    """The note as tied notes, or as several rests. Its signs stay on the first, and its slurs end on the last."""
    tuplet = note.tuplet
    if tuplet and (
        note.duration * tuplet.actual % tuplet.normal or max(tuplet.actual, tuplet.normal) > _MAX_RATIO_TERM
    ):
        note, tuplet = replace(note, tuplet=None), None
    durations = _durations(note, bar)
    if len(durations) == 1:
        return [note]
    held = tuple(replace(tone, tied=True, finger=None) for tone in note.tones)
    pieces = [
        replace(note, duration=durations[0], tones=tuple(replace(t, tied=True) for t in note.tones), slurs_closed=0)
    ]
    for duration in durations[1:]:
        onset = pieces[-1].onset + pieces[-1].duration
        pieces.append(Note(onset, duration, held, tuplet=tuplet and replace(tuplet, first=False)))
    last_tones = tuple(replace(tone, finger=None) for tone in note.tones)
    pieces[-1] = replace(pieces[-1], tones=last_tones, slurs_closed=note.slurs_closed)
    return pieces


def _durations(note: Note, bar: Bar) -> list[int]:
    """Dashes make any whole number of quarter notes one figure, but a rest has a 0 for each."""
    if note.unpitched:  # which cannot be tied
        return [note.duration]
    durations: list[int] = []
    for value in note_values(note, bar):
        is_whole = not (note.tuplet or value.duration % QUARTER)
        if is_whole and not note.tones:
            durations += [QUARTER] * (value.duration // QUARTER)
        elif is_whole and durations and not durations[-1] % QUARTER:
            durations[-1] += value.duration
        else:
            durations.append(value.duration)
    return durations
