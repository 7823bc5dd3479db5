"""The kinds of score file, and the one way in and out of each.

Readers and writers are imported when first used, since some bring in large libraries.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from mused_engine.errors import InputError
from mused_engine.score.model import Score
from mused_engine.score.playing import play_order
from mused_engine.score.reading import Reading, check_extent, check_score_size
from mused_engine.text import decode_text


def _read_midi(data: bytes) -> Reading:
    from mused_engine.score.midi.reader import read_midi

    return read_midi(data)


def _read_jianpu(data: bytes) -> Reading:
    from mused_engine.score.jianpu.reader import read_jianpu

    return read_jianpu(decode_text(data))


def _read_musicxml(data: bytes) -> Reading:
    from mused_engine.score.musicxml.reader import read_musicxml

    return read_musicxml(data)


def _read_abc(data: bytes) -> Reading:
    from mused_engine.score.abc.reader import read_abc

    return read_abc(decode_text(data))


def _write_midi(score: Score) -> bytes:
    from mused_engine.score.midi.writer import write_midi

    return write_midi(score)


def _write_musicxml(score: Score) -> bytes:
    from mused_engine.score.musicxml.writer import write_musicxml

    return write_musicxml(score)


def _write_mxl(score: Score) -> bytes:
    from mused_engine.score.musicxml.container import pack

    return pack(_write_musicxml(score))


def _write_jianpu(score: Score) -> bytes:
    from mused_engine.score.jianpu.writer import write_jianpu

    return write_jianpu(score).encode()


_READERS: dict[str, Callable[[bytes], Reading]] = {
    ".musicxml": _read_musicxml,
    ".xml": _read_musicxml,
    ".mxl": _read_musicxml,
    ".mid": _read_midi,
    ".midi": _read_midi,
    ".kar": _read_midi,
    ".abc": _read_abc,
    ".jps": _read_jianpu,
    ".txt": _read_jianpu,
}
_WRITERS: dict[str, Callable[[Score], bytes]] = {
    ".jps": _write_jianpu,
    ".txt": _write_jianpu,
    ".musicxml": _write_musicxml,
    ".xml": _write_musicxml,
    ".mxl": _write_mxl,
    ".mid": _write_midi,
    ".midi": _write_midi,
}
_MIDI_MAGIC = b"MThd"
_ABC_MAGIC = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:%abc|X: ?[0-9])")
_MUSICXML_MAGIC = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*<.{0,1000}score-(?:part|time)wise|PK.{0,200}(?:META-INF/container\.xml|recordare)", re.DOTALL
)

SCORE_SUFFIXES = tuple(_READERS)
WRITABLE_SUFFIXES = tuple(_WRITERS)


def read_score(data: bytes, name: str) -> Reading:
    """The score in a file called `name`. It is known to unfold within the limits."""
    return _unfolded(_reader_of(data, name)(data))


def read_scores(data: bytes, name: str) -> list[Reading]:
    """Every score in a file: an ABC file may hold a book of tunes, and any other holds one."""
    reader = _reader_of(data, name)
    if reader is not _read_abc:
        return [_unfolded(reader(data))]
    from mused_engine.score.abc.reader import read_abc_book

    return [_unfolded(reading) for reading in read_abc_book(decode_text(data))]


def read_jianpu_score(text: str) -> Reading:
    """As `read_score`, for text that was typed."""
    from mused_engine.score.jianpu.reader import read_jianpu

    return _unfolded(read_jianpu(text))


def _reader_of(data: bytes, name: str) -> Callable[[bytes], Reading]:
    check_score_size(len(data))
    if not data:
        raise InputError("score_empty", "The file is empty.")
    reader = _read_midi if data.startswith(_MIDI_MAGIC) else _READERS.get(PurePath(name).suffix.lower())
    if _MUSICXML_MAGIC.match(data):
        reader = _read_musicxml
    elif reader is _read_jianpu and _ABC_MAGIC.match(data):  # Notepad adds .txt to the name that was typed.
        reader = _read_abc
    if reader is None:
        name, known = PurePath(name).name, " ".join(SCORE_SUFFIXES)
        message = f"{name} is not a kind of score that can be read. These are: {known}"
        raise InputError("score_kind_unknown", message, name=name, known=known)
    return reader


def _unfolded(reading: Reading) -> Reading:
    warnings = play_order(reading.score).warnings
    check_extent(reading.score)
    return replace(reading, warnings=reading.warnings + warnings)


def write_score(score: Score, suffix: str) -> bytes:
    """The score as the kind of file that `suffix`, such as ".mid", names."""
    writer = _WRITERS.get(suffix.lower())
    if writer is None:
        known = " ".join(WRITABLE_SUFFIXES)
        message = f'A score cannot be written as "{suffix}". It can as: {known}'
        raise InputError("score_kind_unwritable", message, suffix=suffix, known=known)
    return writer(score)
