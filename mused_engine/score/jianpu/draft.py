"""Music as it was typed, before keys, onsets and the other voices are known."""

from typing import Literal

from msgspec import Struct

from mused_engine.score.jianpu.names import Barline
from mused_engine.score.model import Mark, Metre, Sign, Syllable, Tempo, Tuplet


class Head(Struct, frozen=True, gc=False):
    """One digit of a note or chord."""

    number: int
    octave: int = 0
    accidental: int | None = None  # None takes the one in force
    cents: float = 0
    tied: bool = False
    finger: int | None = None


class DraftNote(Struct, gc=False):
    start: int
    end: int
    digit: int  # as typed, which tells the rests and the unpitched note apart
    heads: tuple[Head, ...]
    ticks: int
    held: bool = False  # a dash that opens a bar
    grace: Literal["before", "after"] | None = None
    graces: tuple["DraftNote", ...] = ()
    tuplet: Tuplet | None = None
    slurs_opened: int = 0
    slurs_closed: int = 0
    lyrics: tuple[Syllable, ...] = ()
    marks: tuple[Mark, ...] = ()
    text: str = ""
    bpm: float | None = None


class DraftBar(Struct, gc=False):
    """One bar of one voice. What it says of key, metre, tempo and repeats holds for every voice."""

    notes: list[DraftNote] = []
    fifths: int | None = None
    metres: tuple[Metre, ...] | None = None  # several when the metre is mixed, none when it is free
    tempos: tuple[Tempo, ...] = ()  # onsets from the start of the bar
    repeat_start: bool = False
    repeat_end: bool = False
    repeat_times: int = 0  # only where the text gives a count
    endings: tuple[int, ...] = ()
    signs: tuple[Sign, ...] = ()
    either_coda: bool = False  # on the closing barline
    barline: Barline = "single"
    index: int = 0  # its place among the bars of the piece

    @property
    def ticks(self) -> int:
        return sum([note.ticks for note in self.notes])
