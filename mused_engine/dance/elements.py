"""What an analysis says about a track. The database stores it as JSON, so this module imports nothing heavy."""

from typing import Literal

import msgspec

from mused_engine.errors import Notice
from mused_engine.metres import Metre
from mused_engine.notes import MelodyNote

Mode = Literal["gong", "shang", "jue", "zhi", "yu"]


class Span(msgspec.Struct, frozen=True):
    start_s: float
    end_s: float
    label: str


class Rhythm(msgspec.Struct, frozen=True):
    """A beat is what a dancer steps to, so a bar in six has two. With no pulse at all, there are no beats."""

    beats_s: tuple[float, ...]
    downbeats_s: tuple[float, ...]  # some of the beats
    tempo_bpm: float | None
    beats_per_bar: Metre | None
    free_time_s: tuple[tuple[float, float], ...]  # stretches with sound but no pulse, and no beats


class Pentatonic(msgspec.Struct, frozen=True):
    gong: int  # pitch class, from C
    mode: Mode


class Harmony(msgspec.Struct, frozen=True):
    key: str | None  # "F# minor"
    chords: tuple[Span, ...]  # in Harte syntax, with "N" for none
    pentatonic: Pentatonic | None  # None: not pentatonic
    pentatonic_by_rule: Pentatonic | None  # the paper's five most used tones


class Elements(msgspec.Struct, frozen=True):
    """Five of the six. Style is the school's own: its table of dances and its vocabularies give it."""

    duration_s: float
    rhythm: Rhythm
    melody: tuple[MelodyNote, ...]
    harmony: Harmony
    sections: tuple[Span, ...]  # from start to end, lettered from A; a repeat has the same letter
    emotion: dict[str, float]  # for each of classify.results.EMOTIONS, the share of listeners expected to feel it
    methods: dict[str, str]  # for each element, the method and version that gave it
    doubt: Notice | None = None  # why these are only guesses
