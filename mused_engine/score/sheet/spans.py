"""Slurs and hairpins: which of a line's notes they open at, pass and close at."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mused_engine.score.model import Mark, Note
from mused_engine.score.sheet.structs import Hairpin

_OPENINGS: dict[Mark, Hairpin] = {Mark.CRESCENDO: "crescendo", Mark.DIMINUENDO: "diminuendo"}
HAIRPIN_MARKS = frozenset({*_OPENINGS, Mark.HAIRPIN_END})
_CLOSINGS = HAIRPIN_MARKS | {Mark.PPP, Mark.PP, Mark.P, Mark.MP, Mark.MF, Mark.F, Mark.FF, Mark.FFF}


@dataclass(slots=True)
class SpanEnds:
    slurs_closed: int = 0
    slurs_opened: int = 0
    hairpin_closed: bool = False
    hairpin_opened: Hairpin | None = None


def span_ends(notes: Sequence[Note]) -> dict[int, SpanEnds]:
    """By note index. A slur with only one end is left out, and a hairpin with no end stops at the next note."""
    ends: defaultdict[int, SpanEnds] = defaultdict(SpanEnds)
    slurs: list[int] = []
    hairpin: int | None = None
    for index, note in enumerate(notes):
        for _ in range(note.slurs_closed and min(note.slurs_closed, len(slurs))):
            first = slurs.pop()
            if not _is_grace_hook(notes[first], note):
                ends[first].slurs_opened += 1
                ends[index].slurs_closed += 1
        if note.slurs_opened:
            slurs += [index] * note.slurs_opened
        if note.marks and not _CLOSINGS.isdisjoint(note.marks):
            opened = next((_OPENINGS[mark] for mark in note.marks if mark in _OPENINGS), None)
            ends[index].hairpin_closed |= hairpin is not None
            ends[index].hairpin_opened = opened
            is_on_one_note = opened and hairpin is None and Mark.HAIRPIN_END in note.marks
            if is_on_one_note:
                ends[index + 1].hairpin_closed = True
            hairpin = index if opened and not is_on_one_note else None
    if hairpin is not None:
        ends[hairpin + 1].hairpin_closed = True
    return dict(ends)


def _is_grace_hook(first: Note, last: Note) -> bool:
    """Jianpu's grace notes already hang from their main note by a hook."""
    return first.onset == last.onset and bool(first.grace or last.grace)
