"""Drum strokes and spoken syllables, which a performance otherwise leaves out."""

from msgspec.structs import replace

from mused_engine.score.model import Line, Part, Score, Tone

STROKE = (Tone(71),)
"""The middle line, where a staff shows them."""


def is_percussion(part: Part) -> bool:
    return {note.unpitched for line in part.lines for note in line.notes if note.tones or note.unpitched} == {True}


def with_strokes_sounded(score: Score) -> Score:
    """Every unpitched note is given one pitch, so that it can be played and timed like any other."""

    def sounded(line: Line) -> Line:
        notes = (replace(note, tones=STROKE, unpitched=False) if note.unpitched else note for note in line.notes)
        return replace(line, notes=tuple(notes))

    return replace(score, parts=tuple(replace(part, lines=tuple(map(sounded, part.lines))) for part in score.parts))
