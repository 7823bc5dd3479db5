"""Zip files of scores."""

import io
import zipfile
import zlib
from collections.abc import Callable

from mused_engine.errors import InputError
from mused_engine.score.reading import MAX_UNPACKED_BYTES
from mused_engine.text import encoding_of

MAX_MEMBERS = 5_000
UTF8_NAME_FLAG = 0x800


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def unpack(data: bytes, *, wanted: Callable[[str], bool]) -> list[tuple[str, bytes]]:
    """The name and content of each wanted member."""
    # Counted in the raw bytes, because zipfile takes seconds to list a million members.
    if len(data) > MAX_UNPACKED_BYTES or data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise _too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [(name, member) for name, member in _named(archive.infolist()) if wanted(name)]
            if sum(member.file_size for _, member in members) > MAX_UNPACKED_BYTES:
                raise _too_large()
            return [(name, _content(archive, member)) for name, member in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        message = "The zip file is damaged, has a password, or is packed in an unusual way. Zip the files again."
        raise InputError("zip_unreadable", message) from error


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError("zipfile puts no bound on what the other methods unpack")
    with archive.open(member) as file:
        return file.read(member.file_size)  # A bare read() would believe a bomb that lies about its size.


def _named(members: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Chinese Windows writes names in GBK and macOS in UTF-8, both without saying so; zipfile takes them for CP437."""
    raw = {member: member.filename.encode("cp437") for member in members if not member.flag_bits & UTF8_NAME_FLAG}
    encoding = encoding_of(b"\n".join(raw.values()))
    return [
        (raw[member].decode(encoding, "replace") if member in raw else member.filename, member) for member in members
    ]


def _too_large() -> InputError:
    megabytes = MAX_UNPACKED_BYTES >> 20
    message = f"A zip file may hold {MAX_MEMBERS:,} files and {megabytes} MB at most, once unpacked."
    return InputError("zip_too_large", message, files=MAX_MEMBERS, megabytes=megabytes)
