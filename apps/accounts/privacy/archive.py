"""A person's data as a zip file, made while it is sent."""

import io
import zipfile
from collections.abc import AsyncIterator, Generator, Iterator
from datetime import datetime, tzinfo
from typing import IO, Any

import msgspec
from asgiref.sync import sync_to_async

from apps.accounts.models import User
from apps.accounts.privacy.registry import EXPORTERS, Item, Record, StoredFile
from mused_engine.tables.writing import Cell, write_csv

CHUNK_BYTES = 1024 * 1024


async def archive_of(user: User, *, zone: tzinfo) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django reads a plain iterator to its end before it sends anything."""
    pieces = _zipped((item for export in EXPORTERS for item in export(user)), zone)
    advance = sync_to_async(lambda: next(pieces, None))
    try:
        while (piece := await advance()) is not None:
            yield piece
    finally:
        await sync_to_async(pieces.close)()


class _Spout(io.RawIOBase):
    """Holds what has been written until it is drained. It cannot seek, so zipfile never goes back."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)


def _zipped(items: Iterator[Item], zone: tzinfo) -> Generator[bytes, None, None]:
    spout, now = _Spout(), datetime.now(zone).timetuple()[:6]
    with zipfile.ZipFile(spout, "w") as archive:
        for item in items:
            if not (opened := _open(item, zone)):
                continue
            name, source, size_bytes = opened
            entry = zipfile.ZipInfo(name, now)
            entry.file_size = size_bytes  # by which zipfile decides on 64-bit sizes
            entry.compress_type = zipfile.ZIP_STORED if isinstance(item, StoredFile) else zipfile.ZIP_DEFLATED
            with source, archive.open(entry, "w") as target:
                while chunk := source.read(CHUNK_BYTES):
                    target.write(chunk)
                    yield spout.drain()
    yield spout.drain()


def _open(item: Item, zone: tzinfo) -> tuple[str, IO[bytes], int] | None:
    if isinstance(item, StoredFile):
        try:
            return item.name, item.file.open("rb"), item.file.size
        except FileNotFoundError:  # deleted since the download began
            return None
    if isinstance(item, Record):
        name, data = f"{item.name}.json", msgspec.json.format(msgspec.json.encode(item.content))
    elif rows := list(item.rows):
        cells = ([_cell(value, zone) for value in row.values()] for row in rows)
        name, data = f"{item.name}.csv", write_csv(list(rows[0]), cells)
    else:
        return None
    return name, io.BytesIO(data), len(data)


def _cell(value: Any, zone: tzinfo) -> Cell:
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(" ", "seconds")
    if isinstance(value, dict | list):
        return msgspec.json.encode(value).decode()
    return value if value is None or isinstance(value, int | float) else str(value)
