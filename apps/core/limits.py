"""The limits on input, which the page shows before an upload and the server enforces."""

import msgspec

from mused_engine.score.reading import MAX_SCORE_BYTES

MB = 2**20


class Limits(msgspec.Struct, frozen=True):
    hum_seconds: int
    hum_bytes: int
    score_bytes: int
    import_bytes: int  # all the files of one import
    import_files: int


LIMITS = Limits(
    hum_seconds=60,
    hum_bytes=100 * MB,  # A phone films about 90 MB a minute.
    score_bytes=MAX_SCORE_BYTES,
    import_bytes=200 * MB,
    import_files=500,
)
