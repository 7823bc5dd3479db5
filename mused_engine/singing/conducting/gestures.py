"""What a conductor did, as the page recorded it. Times are in seconds from any one moment."""

from typing import Annotated

import msgspec

from mused_engine.audio.limits import MAX_TAKE_S

MOST_BEATS = 6000
"""Five a second through the longest take."""
MOST_CUES = 2000

Moment = Annotated[float, msgspec.Meta(ge=0, le=2 * MAX_TAKE_S)]


class GivenCue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    time_s: Moment
    part: Annotated[int, msgspec.Meta(ge=0, le=30_000)]


class Gestures(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A whole take has a preparatory beat, every beat of the passage and a cut-off."""

    beats_s: Annotated[tuple[Moment, ...], msgspec.Meta(max_length=MOST_BEATS)]
    cues: Annotated[tuple[GivenCue, ...], msgspec.Meta(max_length=MOST_CUES)] = ()
