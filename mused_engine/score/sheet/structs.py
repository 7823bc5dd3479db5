"""What the page is told to draw. Times are in quarter notes, and an absent field holds its default.

A note's id is "part.line.note": its row's `id`, then its bar's `first_notes` for that row plus its own `index`.
Only a bar's `onset_beats` and `first_notes` depend on where it stands, and each note says which arcs arrive at it,
so the page can draw any run of notes alone and keep the drawing of a bar that an edit has merely moved.
"""

from typing import Literal

from mused_engine.score.model import Mark, Record, Sign

Accidental = Literal["double_flat", "flat", "natural", "sharp", "double_sharp"]
Hairpin = Literal["crescendo", "diminuendo"]


class SheetTone(Record, frozen=True):
    degree: int
    octave: int = 0  # dots above, or below when negative
    accidental: Accidental | None = None
    cents: int = 0
    finger: int | None = None
    tie_in: bool = False
    tie_out: bool = False


class SheetSyllable(Record, frozen=True):
    text: str
    verse: int = 1
    hyphen: bool = False


class SheetNote(Record, frozen=True):
    """A digit, a chord or a rest, with its dashes. A note that takes several of these gives each the same `index`."""

    at: float  # from the start of the bar
    beats: float
    index: int
    tones: tuple[SheetTone, ...] = ()  # from low to high
    underlines: int = 0
    dots: int = 0
    dashes: int = 0
    beams: int = 0  # how many underlines run on to the next note that is not a grace note
    unpitched: bool = False
    grace: Literal["before", "after"] | None = None
    tuplet: int = 0  # the number over the bracket, on every note under it
    tuplet_first: bool = False
    slurs_in: int = 0  # the slurs that arrive from earlier notes
    slurs_closed: int = 0
    slurs_opened: int = 0
    hairpin_in: Hairpin | None = None  # the hairpin that arrives from an earlier note
    hairpin_closed: bool = False
    hairpin_opened: Hairpin | None = None
    marks: tuple[Mark, ...] = ()  # without hairpins
    pressed: int = 0  # with the mark for a pressed note, the degree of the open string
    lyrics: tuple[SheetSyllable, ...] = ()
    text: str = ""


class SheetTempo(Record, frozen=True):
    at: float
    per_minute: int
    dotted: bool = False  # counted in dotted quarter notes


class SheetEnding(Record, frozen=True):
    label: str  # empty after the bracket's first bar
    closed: bool = False  # the bracket turns down at the end of this bar


class SheetBar(Record, frozen=True):
    onset_beats: float
    first_notes: tuple[int, ...]  # for each row
    beats: float
    rows: tuple[tuple[SheetNote, ...], ...]
    key: str | None = None  # such as "F#" or "Bb": in the first bar and where it changes, as is the metre
    metre: tuple[int, int] | None = None
    tempos: tuple[SheetTempo, ...] = ()
    repeat_start: bool = False
    repeat_end: bool = False
    repeat_times: int = 0  # where neither custom nor endings tell the player how many
    ending: SheetEnding | None = None
    signs: tuple[Sign, ...] = ()
    barline: Literal["single", "double", "final", "hidden"] = "single"


class SheetRow(Record, frozen=True):
    """A line of a part. Rows are listed from the top of the system."""

    id: str
    part: int
    name: str = ""  # of the part
    braced: bool = False  # the part is for two hands
    secondary: bool = False  # a further voice on a staff, shown only where it sounds
    verses: int = 0


class Sheet(Record, frozen=True):
    rows: tuple[SheetRow, ...]
    bars: tuple[SheetBar, ...]
    title: str = ""
    subtitles: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    tempo_text: str = ""
