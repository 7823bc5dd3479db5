"""Round brackets, which make slurs, ties and tuplets."""

from itertools import pairwise
from math import gcd

from msgspec import Struct
from msgspec.structs import replace

from mused_engine.score.jianpu.draft import DraftNote
from mused_engine.score.model import Tuplet

MAX_OPEN_ARCS = 16
TUPLET, SLUR = "y", "s"


class Arc(Struct):
    offset: int
    bar_number: int
    kind: str  # TUPLET, SLUR, or empty for a tie between equal pitches and otherwise a slur
    first: int  # the index of its first note among those of its voice
    ratio: tuple[int, int] | None = None


def take_arc(arcs: list[Arc], kind: str, last: int) -> Arc | None:
    """Removes the arc that a closing bracket ends. One that began on the same note goes on, as in `(1 (2) 3)`."""
    begun = [arc for arc in arcs if arc.first <= last and (not kind or (arc.kind == TUPLET) == (kind == TUPLET))]
    if not begun:
        return None
    arc = ([arc for arc in begun if arc.first < last] or begun)[-1]
    arcs.remove(arc)
    return arc


def draw_arc(arc: Arc, notes: list[DraftNote]) -> None:
    """Applies an arc to the notes under it."""
    main_notes = [note for note in notes if not note.grace]
    if arc.kind == TUPLET:
        _squeeze(main_notes or notes, arc.ratio)
    elif not arc.kind and not notes[0].grace and _is_one_sound(main_notes):
        for note in main_notes[:-1]:
            tie(note)
    else:
        notes[0].slurs_opened += 1
        notes[-1].slurs_closed += 1


def tie(note: DraftNote) -> None:
    note.heads = tuple(replace(head, tied=True) for head in note.heads)


def _is_one_sound(notes: list[DraftNote]) -> bool:
    typed = [note for note in notes if not note.held or note is notes[0]]
    return len(notes) > 1 and all(_repeats(before, after) for before, after in pairwise(typed))


def _repeats(before: DraftNote, after: DraftNote) -> bool:
    return 0 < len(before.heads) == len(after.heads) and all(
        (old.number, old.octave, old.cents) == (new.number, new.octave, new.cents)
        and new.accidental in (None, old.accidental)
        for old, new in zip(before.heads, after.heads, strict=True)
    )


def _squeeze(notes: list[DraftNote], ratio: tuple[int, int] | None) -> None:
    actual, normal = ratio or usual_ratio([note.ticks for note in notes])
    written = sounded = 0
    for note in notes:
        written += note.ticks
        note.ticks = written * normal // actual - sounded  # from the running total, so that rounding never adds up
        sounded += note.ticks
        inner = note.tuplet or Tuplet(1, 1)
        note.tuplet = Tuplet(actual * inner.actual, normal * inner.normal, inner.first or note is notes[0])


def usual_ratio(lengths: list[int]) -> tuple[int, int]:
    """3:2, 5:4, 6:4, 7:4, 9:8 and so on; duplets and quadruplets take the time of three."""
    actual = sum(lengths) // (gcd(*lengths) or 1)
    if len(set(lengths)) > 1 and actual.bit_count() > 1:
        actual //= actual & -actual  # an eighth, two sixteenths and an eighth are a triplet, not a sextuplet
    if actual < 2:
        return 3, 2
    if actual.bit_count() == 1:
        return actual, max(3, actual * 3 // 4)
    return actual, 1 << (actual.bit_length() - 1)
