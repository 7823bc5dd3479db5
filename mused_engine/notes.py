"""A note of a tune as it was heard. The database stores it as JSON, so this module imports nothing heavy."""

import msgspec


class MelodyNote(msgspec.Struct, frozen=True):
    onset_s: float
    offset_s: float
    pitch: float
