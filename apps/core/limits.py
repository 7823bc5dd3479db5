"""The limits on input, which the page shows before an upload and the server enforces."""

import msgspec

from mused_engine.audio.limits import MAX_LESSON_S, MAX_TAKE_S
from mused_engine.score.midi.events import MAX_MIDI_BYTES
from mused_engine.score.reading import MAX_SCORE_BYTES
from mused_engine.tables.limits import MAX_ROWS, MAX_TABLE_BYTES
from mused_engine.zips import MAX_UNPACKED_BYTES

MB = 2**20


class Limits(msgspec.Struct, frozen=True):
    hum_seconds: int
    hum_bytes: int
    score_bytes: int
    midi_bytes: int
    zip_bytes: int  # packed or unpacked
    import_bytes: int  # all the files of one import
    import_files: int
    table_bytes: int  # a roster or a table of results
    table_rows: int
    recording_seconds: int  # a take or a track
    recording_bytes: int
    lesson_seconds: int
    lesson_bytes: int
    document_bytes: int  # a PDF or a photo
    photo_megapixels: int


LIMITS = Limits(
    hum_seconds=60,
    hum_bytes=100 * MB,  # A phone films about 90 MB a minute.
    score_bytes=MAX_SCORE_BYTES,
    midi_bytes=MAX_MIDI_BYTES,
    zip_bytes=MAX_UNPACKED_BYTES,
    import_bytes=200 * MB,
    import_files=500,
    table_bytes=MAX_TABLE_BYTES,
    table_rows=MAX_ROWS,
    recording_seconds=MAX_TAKE_S,
    recording_bytes=2048 * MB,
    lesson_seconds=MAX_LESSON_S,
    lesson_bytes=2048 * MB,
    document_bytes=50 * MB,
    photo_megapixels=100,
)
