"""Finding a note again after its piece was edited."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from mused_engine.score.model import Line, Score

_Bar = dict[int, Hashable]
"""What each note of a bar is, by its index in the line."""


def same_notes(old: Score, new: Score) -> dict[str, str]:
    """The new id of each note that has kept its pitches, length and signs."""
    ids: dict[str, str] = {}
    for p, (old_part, new_part) in enumerate(zip(old.parts, new.parts, strict=False)):
        for v, (old_line, new_line) in enumerate(zip(old_part.lines, new_part.lines, strict=False)):
            pairs = _pairs(_bars(old, old_line), _bars(new, new_line))
            ids |= {f"{p}.{v}.{before}": f"{p}.{v}.{after}" for before, after in pairs}
    return ids


def _bars(score: Score, line: Line) -> list[_Bar]:
    starts = [bar.onset for bar in score.bars]
    bars: list[_Bar] = [{} for _ in starts]
    for index, note in enumerate(line.notes):
        tones = tuple((tone.pitch, tone.finger) for tone in note.tones)
        bars[bisect_right(starts, note.onset) - 1][index] = (tones, note.duration, frozenset(note.marks))
    return bars


def _pairs(old: list[_Bar], new: list[_Bar]) -> Iterator[tuple[int, int]]:
    """Bars are matched first, since matching a whole line note by note is quadratic."""
    by_bar = _matcher([tuple(bar.values()) for bar in old], [tuple(bar.values()) for bar in new])
    for _, old_start, old_end, new_start, new_end in by_bar.get_opcodes():
        for before, after in zip(old[old_start:old_end], new[new_start:new_end], strict=False):
            for a, b, size in _matcher(list(before.values()), list(after.values())).get_matching_blocks():
                yield from zip(list(before)[a : a + size], list(after)[b : b + size], strict=True)


def _matcher(old: Sequence[Hashable], new: Sequence[Hashable]) -> "SequenceMatcher[Hashable]":
    return SequenceMatcher(None, old, new, autojunk=False)
