"""The one model of written music that every reader makes and every feature uses.

Time is in ticks from the start of the piece as written, before repeats are unfolded. Pitch is a sounding MIDI number.
The database stores these structs as JSON, so a renamed field or value needs a migration.
"""

from enum import StrEnum
from typing import Literal

import msgspec

QUARTER = 2**7 * 3**2 * 5 * 7 * 11 * 13
"""Ticks in a quarter note: every tuplet up to 16 divides it, so rhythm is exact in integers."""

DEFAULT_BPM = 90.0
MAX_NOTES = 100_000
"""The most notes that a piece may have, after repeats."""

MAX_TYPED_BPM = 1000
MAX_TYPED_QUARTERS = 1000
"""The longest that a note may be in jianpu text or ABC."""
MIDI_PITCHES = range(128)

Instrument = Literal["voice", "piano", "guzheng"]
Barline = Literal["single", "double", "final", "hidden"]


class Mark(StrEnum):
    """A sign on a note."""

    # Guzheng strokes
    TUO = "tuo"
    PI = "pi"
    MO = "mo"
    TIAO = "tiao"
    GOU = "gou"
    TI = "ti"
    DA = "da"
    ZHAI = "zhai"
    DACUO = "dacuo"
    XIAOCUO = "xiaocuo"
    LIAN = "lian"  # the stroke before is carried on to this string
    HUAZHI = "huazhi"
    LUNZHI = "lunzhi"
    SAOXIAN = "saoxian"
    # Techniques
    TREMOLO = "tremolo"
    ARPEGGIO = "arpeggio"
    GLISSANDO_UP = "glissando_up"
    GLISSANDO_DOWN = "glissando_down"
    PRESS = "press"
    SLIDE_UP = "slide_up"
    SLIDE_DOWN = "slide_down"
    SLIDE_RETURN = "slide_return"
    VIBRATO = "vibrato"
    DAB = "dab"
    HARMONIC = "harmonic"
    # Ornaments and articulation
    FERMATA = "fermata"
    TRILL = "trill"
    MORDENT = "mordent"
    INVERTED_MORDENT = "inverted_mordent"
    STACCATO = "staccato"
    ACCENT = "accent"
    TENUTO = "tenuto"
    BREATH = "breath"
    # Dynamics
    PPP = "ppp"
    PP = "pp"
    P = "p"
    MP = "mp"
    MF = "mf"
    F = "f"
    FF = "ff"
    FFF = "fff"
    SF = "sf"
    CRESCENDO = "crescendo"
    DIMINUENDO = "diminuendo"
    HAIRPIN_END = "hairpin_end"


class Sign(StrEnum):
    """A road-map sign. The OPENING_SIGNS stand at the start of their bar, the others at its end."""

    SEGNO = "segno"
    CODA = "coda"
    TO_CODA = "to_coda"
    FINE = "fine"
    DA_CAPO = "da_capo"
    DAL_SEGNO = "dal_segno"


OPENING_SIGNS = frozenset({Sign.SEGNO, Sign.CODA})


class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable value, stored without the fields that hold their default."""


class Metre(Record, frozen=True):
    beats: int = 4
    unit: int = 4

    @property
    def ticks(self) -> int:
        return 4 * QUARTER * self.beats // self.unit


class Tempo(Record, frozen=True):
    onset: int
    bpm: float  # quarter notes a minute


class Bar(Record, frozen=True):
    """A bar of every part. A pickup, or a bar of the wrong length, has a duration other than its metre's."""

    onset: int
    duration: int
    metre: Metre = Metre()
    fifths: int = 0  # the sounding key signature: sharps, or flats when negative. Its major tonic is jianpu's 1.
    repeat_start: bool = False
    repeat_times: int = 0  # with a closing repeat sign, how many times in all the passage is played
    endings: tuple[int, ...] = ()  # the passes on which this bar is played, on every bar under the bracket
    signs: tuple[Sign, ...] = ()
    barline: Barline = "single"

    @property
    def end(self) -> int:
        return self.onset + self.duration


class Tone(Record, frozen=True):
    """One pitch of a note or chord."""

    pitch: float  # fractional for a microtone
    alter: float = 0  # the spelling: pitch - alter is a white key, so 61 is C sharp with 1 and D flat with -1
    tied: bool = False  # held on into the line's next note
    finger: int | None = None  # 1 is the thumb


class Tuplet(Record, frozen=True):
    """`actual` notes in the time of `normal`."""

    actual: int
    normal: int
    first: bool = False  # this note opens the bracket, which runs to the next opening or the next plain note


class Syllable(Record, frozen=True):
    text: str
    verse: int = 1
    hyphen: bool = False  # the word goes on under a later note


class Note(Record, frozen=True):
    """A note, a chord or, with no tones, a rest. It never crosses a barline."""

    onset: int
    duration: int  # as it sounds, so shortened in a tuplet; 0 for a grace note
    tones: tuple[Tone, ...] = ()  # from low to high
    unpitched: bool = False  # a drum stroke or a spoken syllable, which has no tones and is not a rest
    grace: Literal["before", "after"] | None = None  # which side of its main note, whose onset it shares
    tuplet: Tuplet | None = None
    slurs_opened: int = 0
    slurs_closed: int = 0
    lyrics: tuple[Syllable, ...] = ()
    marks: tuple[Mark, ...] = ()
    text: str = ""  # words above the note


class Line(Record, frozen=True):
    """One voice: notes in order that never overlap. A gap between them is silent and shows no rest."""

    notes: tuple[Note, ...]
    staff: int = 1  # from the top of its part; in a part for two hands 1 is the right and 2 the left


class Part(Record, frozen=True):
    lines: tuple[Line, ...]
    name: str = ""
    instrument: Instrument = "voice"  # the nearest sound that the player has


class Score(Record, frozen=True):
    parts: tuple[Part, ...]
    bars: tuple[Bar, ...]
    tempos: tuple[Tempo, ...] = ()  # in order; DEFAULT_BPM holds until the first
    title: str = ""
    subtitles: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()  # composer, lyricist or origin, as printed
    tempo_text: str = ""


def never_empty(score: Score) -> Score:
    """With a part and a bar, without which no notation is valid. A MIDI file may have neither."""
    return msgspec.structs.replace(score, parts=score.parts or (Part(()),), bars=score.bars or (Bar(0, Metre().ticks),))
