"""What a transcription is. The web process imports this, so it loads no model."""

from typing import Literal

import msgspec

from mused_engine.errors import Notice
from mused_engine.notes import MelodyNote

Method = Literal["neural", "cepstral"]
METHODS: tuple[Method, ...] = ("neural", "cepstral")
"""The more accurate one comes first, and is the default."""


class Transcription(msgspec.Struct, frozen=True):
    duration_s: float
    notes: tuple[MelodyNote, ...]  # one at a time, in order, at the pitch that was sung
    method: Method
    version: str
    doubt: Notice | None = None  # why the notes are only guesses
