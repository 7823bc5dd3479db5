"""A file that may be a recording or a score."""

from pathlib import PurePath
from typing import BinaryIO

from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.dance.played import read_as_played
from mused_engine.dance.sound import sound_of
from mused_engine.errors import InputError
from mused_engine.score.formats import SCORE_SUFFIXES
from mused_engine.score.reading import MAX_SCORE_BYTES, Reading


def open_track(file: BinaryIO, name: str) -> tuple[Audio, Reading | None]:
    """Its sound, and its score if it is one. Scores are tried first, since text in UTF-16 begins as an MP3 does."""
    try:
        reading = read_as_played(file.read(MAX_SCORE_BYTES + 1), name)
    except InputError as as_score:
        try:
            return decode(file, max_seconds=MAX_TAKE_S), None
        except InputError as as_sound:
            known = as_score.notice.code not in ("score_kind_unknown", "score_too_large", "score_empty")
            if known or PurePath(name).suffix.lower() in SCORE_SUFFIXES:
                raise as_score from None
            if as_sound.notice.code != "audio_unreadable":
                raise
        raise InputError("not_sound_or_score", "This is neither a recording nor a score that can be read.") from None
    return sound_of(reading.score), reading
