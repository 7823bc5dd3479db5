"""From a file to its assessment. The job and the `assess` command both come here."""

from pathlib import Path
from typing import BinaryIO

from mused_engine.assessment import Assessment
from mused_engine.audio.decode import decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.errors import InputError
from mused_engine.score.passage import Passage
from mused_engine.singing.assess import assess_singing, refusal
from mused_engine.singing.indicators import TOLERANCE_CENTS


def assess_recording(
    source: Path | BinaryIO, passage: Passage, *, tolerance_cents: float = TOLERANCE_CENTS
) -> Assessment:
    """A silent take is a result, "could not assess". A file that cannot be read is an error."""
    try:
        audio = decode(source, max_seconds=MAX_TAKE_S)
    except InputError as error:
        if error.notice.code == "audio_silent":
            return refusal(passage, error.notice)
        raise
    return assess_singing(audio, passage, tolerance_cents=tolerance_cents)
