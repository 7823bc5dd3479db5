"""Members of a zip file, within limits."""

import io
import zipfile
import zlib
from collections.abc import Callable

from mused_engine.tables.limits import MAX_UNPACKED_BYTES, damaged, too_much_inside

ZIP_SIGNATURE = b"PK\x03\x04"
_ENTRY_SIGNATURE = b"PK\x01\x02"
_MAX_ENTRIES = 5_000


def unzip(data: bytes, *, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted members, by their paths in lower case."""
    if data.count(_ENTRY_SIGNATURE) > _MAX_ENTRIES:  # zipfile would take seconds just to list them.
        raise too_much_inside()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            paths = {entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()}
            entries = {path: entry for path, entry in paths.items() if wanted(path)}
            if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_BYTES:
                raise too_much_inside()
            # Only with these two methods, and only when given a size, does zipfile bound what it unpacks.
            if {entry.compress_type for entry in entries.values()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise damaged()
            return {path: archive.open(entry).read(entry.file_size) for path, entry in entries.items()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError) as error:
        raise damaged() from error
