"""What the readers of jianpu text and of ABC both gather about a note, before its onset is known."""

from typing import Literal

from msgspec import Struct

from mused_engine.score.model import Mark, Note, Syllable, Tone, Tuplet


class TypedNote(Struct, kw_only=True, gc=False):
    grace: Literal["before", "after"] | None = None
    tuplet: Tuplet | None = None
    slurs_opened: int = 0
    slurs_closed: int = 0
    lyrics: tuple[Syllable, ...] = ()
    marks: tuple[Mark, ...] = ()
    text: str = ""
    bpm: float | None = None  # a new tempo at this note

    def placed(self, onset: int, ticks: int, tones: tuple[Tone, ...], *, unpitched: bool = False) -> Note:
        return Note(
            onset=onset,
            duration=0 if self.grace else ticks,
            tones=tones,
            unpitched=unpitched,
            grace=self.grace,
            tuplet=self.tuplet,
            slurs_opened=self.slurs_opened,
            slurs_closed=self.slurs_closed,
            lyrics=self.lyrics,
            marks=self.marks,
            text=self.text,
        )
