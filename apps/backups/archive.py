"""A backup is a zip file of `manifest.json`, `tables/NAME.jsonl` with a row on each line, and `files/NAME`."""

import io
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import msgspec

from apps.backups.database import Table
from apps.backups.schemas import MigrationKey, Schema, columns_of
from apps.jobs.files import file_fields
from mused_engine.errors import InputError

FORMAT = 1
MANIFEST, FILES = "manifest.json", "files/"
DRAFT_SUFFIX = ".partial"
BLOCK_BYTES = 2**20

# What zipfile raises depends on which field of a header is damaged.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError, msgspec.MsgspecError)


class Versioned(msgspec.Struct):
    format: int


class SavedTable(msgspec.Struct):
    columns: list[str]
    last_id: int


class Manifest(Versioned):
    made_at: datetime
    migrations: list[MigrationKey]
    tables: dict[str, SavedTable]
    rows: int
    files: int
    whole: bool  # Otherwise it counts on finding files still in storage.


class ArchiveWriter:
    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped

    def add_file(self, name: str, content: IO[bytes]) -> None:
        """Uncompressed: audio and video would take long, and grow no smaller."""
        with self._zip.open(ZipInfo(FILES + name), "w", force_zip64=True) as member:
            shutil.copyfileobj(content, member, BLOCK_BYTES)

    def add_rows(self, table: Table, rows: Iterable[Sequence[Any]]) -> int:
        count, encode = 0, msgspec.json.Encoder().encode
        with io.BufferedWriter(self._zip.open(_member_of(table), "w", force_zip64=True), BLOCK_BYTES) as member:
            for row in rows:
                member.write(encode(row) + b"\n")
                count += 1
        return count

    def add_manifest(self, manifest: Manifest) -> None:
        self._zip.writestr(MANIFEST, msgspec.json.encode(manifest))


@contextmanager
def new_archive(path: Path) -> Iterator[ArchiveWriter]:
    """It gets its name once it is whole and on the disk, and only its owner may read it."""
    path.parent.stat()  # so that an error names the missing folder, rather than the draft
    descriptor, draft = tempfile.mkstemp(DRAFT_SUFFIX, f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                yield ArchiveWriter(zipped)
            file.flush()
            os.fsync(file)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Archive:
    """One that has been read to its end and found sound."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self.manifest = self._read_manifest()
        self.schema = Schema(frozenset(self.manifest.migrations))
        if unknown := self.schema.unknown_migration():
            raise _too_new(unknown)
        self.files = {name.removeprefix(FILES) for name in zipped.namelist() if name.startswith(FILES)}
        if zipped.testzip() or not self._is_complete():
            raise BadZipFile
        self.named_files = set(self._named_files())  # It may lack some of these, and hold some deleted meanwhile.
        for name in (*zipped.namelist(), *self.named_files):
            _check_safe(name)

    def rows(self, table: Table) -> Iterator[list[Any]]:
        with io.BufferedReader(self._zip.open(_member_of(table)), BLOCK_BYTES) as member:  # type: ignore[type-var]
            yield from map(msgspec.json.Decoder(list[Any]).decode, member)

    def open_file(self, name: str) -> IO[bytes]:
        return self._zip.open(FILES + name)

    def matches(self, name: str, content: IO[bytes]) -> bool:
        checksum = 0
        while block := content.read(BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
        member = self._zip.getinfo(FILES + name)
        return (checksum, content.tell()) == (member.CRC, member.file_size)

    def _read_manifest(self) -> Manifest:
        text = self._zip.read(MANIFEST)
        if (number := msgspec.json.decode(text, type=Versioned).format) > FORMAT:
            raise _too_new(f"{MANIFEST} {number}")
        return msgspec.json.decode(text, type=Manifest)

    def _is_complete(self) -> bool:
        tables = self.schema.tables
        saved = {name: table.columns for name, table in self.manifest.tables.items()}
        return (
            bool(saved)
            and saved == {name: column_names(table) for name, table in tables.items()}
            and set(map(_member_of, tables.values())) <= set(self._zip.namelist())
            and len(self.files) == self.manifest.files
        )

    def _named_files(self) -> Iterator[str]:
        for table in self.schema.tables.values():
            if places := [column_names(table).index(column) for column in file_fields(table)]:
                yield from (row[place] for row in self.rows(table) for place in places if row[place])


@contextmanager
def checked_archive(path: Path) -> Iterator[Archive]:
    with path.open("rb") as file:
        try:
            archive = Archive(ZipFile(file))
        except DAMAGE as error:
            message = "This is not a MusEd backup, or it is damaged or cut short. Nothing was changed."
            raise InputError("backup_damaged", message) from error
        yield archive


def column_names(table: Table) -> list[str]:
    return [column.attname for column in columns_of(table)]


def _member_of(table: Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def _check_safe(name: str) -> None:
    if {"", ".", ".."} & set(name.split("/")) or {"\\", ":", "\0"} & set(name):
        message = f"The backup names a file outside the school's storage, {name}. Nothing was changed."
        raise InputError("backup_unsafe", message, name=name)


def _too_new(mark: str) -> InputError:
    message = f"A newer MusEd made this backup (it has {mark}). Install that version to restore it."
    return InputError("backup_too_new", message, mark=mark)
