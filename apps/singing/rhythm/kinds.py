from typing import Annotated, Literal

import msgspec

from apps.exercises.kinds import ExerciseKind, register
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.score.unpitched import with_strokes_sounded
from mused_engine.singing.rhythm.indicators import INDICATORS

MOST_TAPS = 12_000
LONGEST_DELAY_S = 1

Moment = Annotated[float, msgspec.Meta(ge=0, le=MAX_TAKE_S)]


class RhythmOptions(msgspec.Struct, forbid_unknown_fields=True):
    task: Literal["read", "echo"] = "read"
    by: Literal["any", "tap", "sound"] = "any"  # what the page offers; a sound is a clap or a chant
    click: bool = True  # If not, it stops after the count-in.


class RhythmAnswer(msgspec.Struct, forbid_unknown_fields=True):
    """Times count from the start of the take."""

    start_s: Moment | None = None  # when the count-in led into the first bar
    delay_s: Annotated[float, msgspec.Meta(ge=-LONGEST_DELAY_S, le=LONGEST_DELAY_S)] | None = None  # the device's
    clicked: bool = False
    taps_s: Annotated[tuple[Moment, ...], msgspec.Meta(max_length=MOST_TAPS)] = ()  # for a take with no recording


ASSESS_RHYTHM = JobKind("assess_rhythm", Lane.QUICK)

register(
    ExerciseKind(
        "rhythm",
        ASSESS_RHYTHM,
        INDICATORS,
        RhythmOptions,
        subject="singing",
        answer=RhythmAnswer,
        reads=with_strokes_sounded,
    )
)
