"""What an automatic assessment says about a take, whatever the instrument. The database stores it as JSON."""

from typing import Literal

import msgspec

from mused_engine.errors import Notice

Verdict = Literal["correct", "wrong_pitch", "missed", "unsure"]

PRACTISE_BARS = 3
MOST_REMARKS_OF_A_KIND = 2
TIMING_FAULT = 0.4
"""An early or late note weighs this much against a wrong one, in choosing bars to practise."""


class NoteResult(msgspec.Struct, frozen=True):
    id: str  # "part.line.note" in the score. A repeated note has a result for each time it is played.
    bar: int  # written position, from 1
    onset_beats: float  # quarter notes from the start of the piece as played
    pitch: float  # as written
    verdict: Verdict  # of pitch alone
    heard_s: float | None
    heard_end_s: float | None
    cents: float | None  # positive when sharp
    timing_ms: float | None  # positive when late, after fitting the tempo
    timing: Literal["on_time", "early", "late"] | None
    techniques: tuple[str, ...]
    # Only for a note that was sung: its key above the written one, and how far that had crept since the first note.
    key_cents: int | msgspec.UnsetType = msgspec.UNSET
    drift_cents: int | msgspec.UnsetType = msgspec.UNSET


class BeatTempo(msgspec.Struct, frozen=True):
    bar: int
    written_bpm: float  # conducted beats a minute, at the set speed
    given_bpm: float | None  # None under a fermata, and where the beat was not given
    held: bool


class Assessment(msgspec.Struct, frozen=True):
    method: str
    method_version: str
    score: float | None  # 0 to 100, or None with a `doubt`
    doubt: Notice | None  # why the take could not be assessed
    indicators: dict[str, float]  # shares from 0 to 1; higher is better
    notes: tuple[NoteResult, ...]
    extra_notes: int
    practise_bars: tuple[int, ...]  # the two or three that most need work, worst first
    remarks: tuple[Notice, ...]  # what a teacher would say about the whole take
    tempo_curve: tuple[BeatTempo, ...] | msgspec.UnsetType = msgspec.UNSET  # only a conductor's
