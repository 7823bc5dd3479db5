"""Music as it was typed, before keys, onsets and the other voices are known."""

from msgspec import Struct

from mused_engine.score.model import Barline, Metre, Sign, Tempo
from mused_engine.score.typed_note import TypedNote


class Head(Struct, frozen=True, gc=False):
    """One digit of a note or chord."""

    number: int
    octave: int = 0
    accidental: int | None = None  # None takes the one in force
    cents: float = 0
    tied: bool = False
    finger: int | None = None


class DraftNote(TypedNote):
    start: int
    end: int
    digit: int  # as typed, which tells the rests and the unpitched note apart
    heads: tuple[Head, ...]
    ticks: int
    held: bool = False  # a dash that opens a bar
    graces: tuple["DraftNote", ...] = ()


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
