"""Arrays on disk that many processes map into memory, that grow in place, and that outlive a crash of their writer.

Each column is a file of raw values. A manifest, replaced in one step after they are written, says which files count
and how far. No byte that a manifest has covered is ever changed, so readers need no lock once they have opened them.
The caller sees to it that only one process at a time opens or writes a folder.
"""

import uuid
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]

MANIFEST = "manifest.json"


class _File(msgspec.Struct, frozen=True):
    name: str
    count: int = 0
    # A power cut can keep the manifest and lose the values. Checking is cheaper than waiting for the disk.
    checksum: int = 0


class _Manifest(msgspec.Struct, frozen=True):
    version: int
    files: dict[str, _File]


class ColumnFiles:
    """A folder that is missing, damaged or of another version opens empty."""

    def __init__(self, folder: Path, kinds: Mapping[str, str], *, version: int) -> None:
        self._folder, self._kinds, self._version = folder, kinds, version
        folder.mkdir(parents=True, exist_ok=True)
        self._files = self._intact_files() or self._new_files()

    def mapped(self) -> Columns:
        return self._mapped(self._files)

    def append(self, columns: Columns) -> None:
        self._write(self._files, columns)

    def replace(self, columns: Columns) -> None:
        self._write(self._new_files(), columns)

    def _new_files(self) -> dict[str, _File]:
        return {column: _File(f"{column}.{uuid.uuid4().hex}") for column in self._kinds}

    def _intact_files(self) -> dict[str, _File] | None:
        with suppress(OSError, KeyError, ValueError, msgspec.DecodeError):
            manifest = msgspec.json.decode((self._folder / MANIFEST).read_bytes(), type=_Manifest)
            if manifest.version == self._version and all(
                zlib.crc32(values.data) == manifest.files[column].checksum
                for column, values in self._mapped(manifest.files).items()
            ):
                return manifest.files
        return None

    def _mapped(self, files: Mapping[str, _File]) -> Columns:
        def values(file: _File, kind: str) -> NDArray[Any]:
            if not file.count:  # An empty file cannot be mapped.
                return np.empty(0, kind)
            return np.asarray(np.memmap(self._folder / file.name, kind, "r", shape=file.count))

        return {column: values(files[column], kind) for column, kind in self._kinds.items()}

    def _write(self, files: Mapping[str, _File], columns: Columns) -> None:
        grown = {}
        for column, file in files.items():
            values = np.ascontiguousarray(columns[column], self._kinds[column])
            with (self._folder / file.name).open("r+b" if file.count else "wb") as opened:
                opened.seek(file.count * values.itemsize)  # Whatever lies beyond was left by a crash.
                opened.write(values.data)
            grown[column] = _File(file.name, file.count + len(values), zlib.crc32(values.data, file.checksum))
        draft = self._folder / f"{MANIFEST}.draft"
        draft.write_bytes(msgspec.json.encode(_Manifest(self._version, grown)))
        draft.replace(self._folder / MANIFEST)
        self._files = grown
        in_use = {MANIFEST, *(file.name for file in grown.values())}
        for path in self._folder.iterdir():
            if path.name not in in_use:
                with suppress(PermissionError):  # Windows keeps a file while it is mapped. A later write takes it.
                    path.unlink()
