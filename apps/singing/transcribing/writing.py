"""A transcript as notation. It is worked out from the stored notes, so a correction needs no job."""

import msgspec
from msgspec.structs import replace

from apps.singing.transcribing.models import Transcript
from mused_engine.errors import Notice
from mused_engine.score.formats import write_score
from mused_engine.score.model import Metre
from mused_engine.singing.transcription.notation import Setting, score_of, setting_of
from mused_engine.singing.transcription.results import Transcription


class TuneCorrections(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whatever is None is estimated."""

    key: int | None = None
    tempo_bpm: float | None = None
    metre: Metre | None = None
    pickup_beats: float | None = None


class WrittenTune(msgspec.Struct, frozen=True):
    jianpu: str
    setting: Setting | None  # None once the text has been edited, since the text then says it
    corrections: TuneCorrections


class Hearing(msgspec.Struct, frozen=True):
    method_version: str
    doubt: Notice | None
    tune: WrittenTune | None  # None if no note was heard


def hearing_of(transcript: Transcript) -> Hearing | None:
    if transcript.heard is None:
        return None
    heard = msgspec.convert(transcript.heard, Transcription)
    corrections = msgspec.convert(transcript.corrections, TuneCorrections)
    tune = None
    if transcript.edited:
        tune = WrittenTune(transcript.edited, None, corrections)
    elif heard.notes:
        score = replace(score_of(heard.notes, **msgspec.structs.asdict(corrections)), title=transcript.title)
        jianpu = write_score(score, ".jps").decode("utf-8-sig")
        tune = WrittenTune(jianpu, setting_of(score), corrections)
    return Hearing(heard.version, heard.doubt, tune)
