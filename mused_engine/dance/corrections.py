"""What a teacher has settled about a track.

A correction states a fact about the music (this tempo, a bar at this moment), never a change to the analysis (twice as
fast, the ninth beat). So it means the same after any new analysis, and to confirm a finding is to state it.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.classify.results import Emotion
from mused_engine.dance.elements import Mode
from mused_engine.metres import Metre

MAX_STYLE_LENGTH = 60
SLOWEST_BPM = 20

Moment = Annotated[float, Meta(ge=0, le=MAX_TAKE_S + 1)]
Tempo = Annotated[float, Meta(ge=SLOWEST_BPM, le=400)]
Marks = Annotated[tuple[Moment, ...], Meta(max_length=500)]
PLAIN = "^[^\\x00]*$"  # PostgreSQL's JSON holds no NUL.
Words = Annotated[str, Meta(max_length=200, pattern=PLAIN)]


class SectionStart(msgspec.Struct, frozen=True):
    start_s: Moment
    label: Annotated[str, Meta(min_length=1, max_length=30, pattern=PLAIN)]


class MovementNote(msgspec.Struct, frozen=True):
    at_s: Moment
    body_part: Words
    form: Words
    formation: Words


class Scale(msgspec.Struct, frozen=True):
    gong: Annotated[int, Meta(ge=0, le=11)]
    mode: Mode


class Corrections(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever is null or empty is left to the analysis."""

    tempo_bpm: Tempo | None = None
    tap_s: Moment | None = None  # a beat, if the tempo was tapped along with the music
    beats_per_bar: Metre | None = None
    bars_s: Marks = ()  # "the bar starts here"
    ones_s: Marks = ()  # "count 1 is here", which also starts a bar
    sections: Annotated[tuple[SectionStart, ...], Meta(max_length=200)] = ()
    key: Annotated[str, Meta(pattern="^[A-G][#b]? (major|minor)$", max_length=8)] | None = None
    pentatonic: Scale | Literal["none"] | None = None
    emotion: Emotion | None = None  # the chief one
    style: Annotated[str, Meta(min_length=1, max_length=MAX_STYLE_LENGTH, pattern=PLAIN)] | None = None
    notes: Annotated[tuple[MovementNote, ...], Meta(max_length=1000)] = ()
