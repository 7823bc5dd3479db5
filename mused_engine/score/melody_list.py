"""Melody lists: many tunes in one file, one `{"id", "title", "notes": [[onset_ms, duration_ms, pitch]]}` a line."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

import msgspec
import numpy as np

from mused_engine.errors import InputError
from mused_engine.score.melody import Melody
from mused_engine.score.model import MAX_NOTES
from mused_engine.score.reading import MAX_SCORE_BYTES
from mused_engine.score.top_line import top_line
from mused_engine.text import encoding_of

MAX_LIST_BYTES = 256 * 2**20
"""Packed or unpacked. 72,000 songs of the usual length take about half of this."""
MAX_LIST_LINES = 200_000
"""A list is saved whole or not at all, and each of its pieces takes a few kilobytes of memory meanwhile."""
MAX_HOURS = 3
"""Longer than any tune, and short enough for a 32-bit float to keep its milliseconds."""

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FAULTS = (OSError, EOFError, zlib.error)
_PIECE_BYTES = 2**16
_Milliseconds = Annotated[float, msgspec.Meta(ge=0, le=MAX_HOURS * 3_600_000)]
_Pitch = Annotated[float, msgspec.Meta(ge=0, le=127)]


@dataclass(frozen=True)
class ListedMelody:
    id: str
    title: str
    melody: Melody


class _Entry(msgspec.Struct, gc=False):
    id: str | int
    notes: Annotated[list[tuple[_Milliseconds, _Milliseconds, _Pitch]], msgspec.Meta(max_length=MAX_NOTES)]
    title: str | int | None = None


_DECODER = msgspec.json.Decoder(_Entry, strict=False)


def is_melody_list(name: str) -> bool:
    return name.lower().endswith((".jsonl", ".jsonl.gz"))


def read_melody_list(data: bytes) -> list[ListedMelody]:
    """The melodies of a plain or gzipped list, in order. Of notes that start together the highest is kept."""
    melodies = [_melody(line, number) for number, line in _lines(_unpacked(data)) if not line.isspace()]
    if not melodies:
        raise InputError("melody_list_empty", "The melody list has no melodies.")
    return melodies


def check_total_size(lists: Iterable[bytes]) -> None:
    """The lists in one zip share the limit of one list. They are measured by unpacking, since gzip's size can lie."""
    total = 0
    for data in filter(_is_packed, lists):
        packed = gzip.GzipFile(fileobj=io.BytesIO(data))
        with suppress(*_GZIP_FAULTS):  # Reading that list will name the fault.
            while total <= MAX_LIST_BYTES and (piece := packed.read1(_PIECE_BYTES)):
                total += len(piece)
    if total > MAX_LIST_BYTES:
        limit_mb = MAX_LIST_BYTES >> 20
        message = f"The melody lists in one zip file may together be {limit_mb} MB at most, once unpacked."
        raise InputError("melody_lists_too_large", message, limit_mb=limit_mb)


def _is_packed(data: bytes) -> bool:
    return data.startswith(_GZIP_MAGIC)


def _unpacked(data: bytes) -> bytes:
    if _is_packed(data) and len(data) <= MAX_LIST_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_LIST_BYTES + 1)
        except _GZIP_FAULTS as error:
            raise InputError("melody_list_damaged", "The gzip file is damaged or cut short.") from error
    if len(data) > MAX_LIST_BYTES:
        limit_mb = MAX_LIST_BYTES >> 20
        message = f"A melody list may be {limit_mb} MB at most, once unpacked."
        raise InputError("melody_list_too_large", message, limit_mb=limit_mb)
    return data


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LIST_LINES:
        message = f"A melody list may have {MAX_LIST_LINES:,} lines at most."
        raise InputError("melody_list_too_long", message, limit=MAX_LIST_LINES)
    # Only the titles tell the encoding, and the notes before them would drown them.
    telling = None if data.isascii() else re.search(rb"[\x80-\xff]", data)
    start = max(telling.start() - 1, 0) if telling else 0  # A byte early, so that no stray bytes pass for a BOM.
    encoding = encoding_of(data[start : start + MAX_SCORE_BYTES])
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_SCORE_BYTES), ""), 1):
        yield number, line.removeprefix("\ufeff") or " "  # Lists that were joined keep a mark at each seam.


def _melody(line: str, number: int) -> ListedMelody:
    try:
        entry = _DECODER.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _refusal(str(error), number) from error
    name = _one_line(entry.id)
    if not name:
        raise _refusal("", number)
    table = np.fromiter(chain.from_iterable(entry.notes), np.float64, 3 * len(entry.notes))
    notes = top_line(table[0::3] / 1000, table[1::3] / 1000, table[2::3])
    if not len(notes):
        raise InputError("melody_list_no_notes", f"The melody on line {number} has no notes.", line=number)
    return ListedMelody(name, _one_line(entry.title), Melody(notes))


def _one_line(value: str | int | None) -> str:
    return "" if value is None else " ".join(str(value).replace("\0", "").split())


def _refusal(reason: str, line: int) -> InputError:
    if place := re.search(r"at `\$\.notes\[(\d+)\]", reason):
        note = int(place[1]) + 1
        message = (
            f"Note {note} on line {line} is not [onset_ms, duration_ms, pitch], "
            f"with times from 0 to {MAX_HOURS} hours and a MIDI pitch from 0 to 127."
        )
        return InputError("melody_list_bad_note", message, line=line, note=note, hours=MAX_HOURS)
    message = f'Line {line} is not one JSON object with an "id" and a list of at most {MAX_NOTES:,} "notes".'
    return InputError("melody_list_bad_line", message, line=line, limit=MAX_NOTES)
