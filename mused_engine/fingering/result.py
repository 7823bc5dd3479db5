"""A fingering, the marks that a teacher fixes, and how both are written into a score."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import Mark, Note, Score

Instrument = Literal["guzheng", "piano"]
Method = Literal["bilstm", "hmm", "rules"]
Hand = Literal["right", "left"]

FINGER_OF = {
    Mark.TUO: 1,
    Mark.PI: 1,
    Mark.MO: 2,
    Mark.TIAO: 2,
    Mark.GOU: 3,
    Mark.TI: 3,
    Mark.DA: 4,
    Mark.ZHAI: 4,
}
"""The strokes of one finger on one string."""
PINCHES = {Mark.DACUO: (3, 1), Mark.XIAOCUO: (2, 1)}
"""The fingers on the lower string and the higher."""
STROKES = (*FINGER_OF, *PINCHES, Mark.LIAN)
"""The signs that fingering writes, and that a lock replaces."""
MIN_CORRECTIONS = 30
"""The locks that retraining needs. A third are held out, and fewer than ten cannot tell one model from another."""


class Lock(Struct, frozen=True, omit_defaults=True):
    """A teacher's choice for one note. It replaces whatever fingering is written there."""

    stroke: Mark | None = None  # one of STROKES
    fingers: tuple[int | None, ...] = ()  # one for each tone, from low to high


class FingeredTone(Struct, frozen=True):
    """A tone that cannot be played has no finger."""

    pitch: float
    hand: Hand
    finger: int | None = None  # 1 is the thumb
    string: int | None = None
    pressed: float = 0  # semitones
    stroke: Mark | None = None  # one of STROKES, or the tremolo, roll or sweep that stands for one
    held: bool = False  # tied from the note before, whose fingering it repeats


class FingeredNote(Struct, frozen=True):
    id: str  # "part.line.note"
    tones: tuple[FingeredTone, ...]  # as in the score, from low to high
    probability: float  # of the least certain tone; 0 if one cannot be played
    doubtful: bool
    given: bool  # written in the score, or locked


class Fingering(Struct, frozen=True):
    instrument: Instrument
    method: Method
    version: str
    tuning: str | None  # the guzheng's
    notes: tuple[FingeredNote, ...]  # every pitched note of the fingered parts
    notices: tuple[Notice, ...]


def with_fingering(score: Score, fingering: Fingering) -> Score:
    """The score as it is printed: a sign for a stroke, and finger numbers wherever no sign says it all."""
    notes = {note.id: note for note in fingering.notes}
    return _rewritten(score, {id_: _printed(note) for id_, note in notes.items()}, replacing=False)


def with_locks(score: Score, locked: Mapping[str, Lock]) -> Score:
    """A lock on a rest, or on a note that the score no longer has, does nothing."""
    for lock in locked.values():
        if lock.stroke not in (None, *STROKES) or not set(lock.fingers) <= {None, 1, 2, 3, 4, 5}:
            raise InputError("fingering_bad_lock", "A note can be locked to a stroke, or to fingers from 1 to 5.")
    return _rewritten(score, locked, replacing=True)


def _printed(note: FingeredNote) -> Lock:
    struck = [tone for tone in note.tones if tone.finger and not tone.held]
    strokes = {tone.stroke for tone in struck}
    if len(strokes) == 1 and (stroke := strokes.pop()):
        return Lock(stroke if stroke in STROKES else None)
    return Lock(fingers=tuple(None if tone.held else tone.finger for tone in note.tones))


def _rewritten(score: Score, locks: Mapping[str, Lock], *, replacing: bool) -> Score:
    def rewrite(note: Note, lock: Lock | None) -> Note:
        if lock is None or not note.tones:
            return note
        marks = tuple(mark for mark in note.marks if not (replacing and mark in STROKES))
        if lock.stroke and not set(marks) & set(STROKES):
            marks = (lock.stroke, *marks)
        fingers = dict(enumerate(lock.fingers))
        tones = tuple(
            replace(tone, finger=fingers.get(index) or (None if replacing else tone.finger))
            for index, tone in enumerate(note.tones)
        )
        return replace(note, marks=marks, tones=tones)

    parts = []
    for p, part in enumerate(score.parts):
        lines = (
            replace(line, notes=tuple(rewrite(note, locks.get(f"{p}.{v}.{n}")) for n, note in enumerate(line.notes)))
            for v, line in enumerate(part.lines)
        )
        parts.append(replace(part, lines=tuple(lines)))
    return replace(score, parts=tuple(parts))
