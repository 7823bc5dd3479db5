"""Unpacking a user's zip file within limits, whether it is a folder of scores, an `.mxl` file or a workbook."""

import io
import zipfile
import zlib
from collections.abc import Callable

from mused_engine.errors import InputError
from mused_engine.text import encoding_of

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_MEMBERS = 5_000

_MEMBER_SIGNATURE = b"PK\x01\x02"
_UTF8_NAME_FLAG = 0x800
_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile puts no bound on what the other methods unpack."""
_INNER_GROWTH = 100
"""How many times its own size the `.mxl` files in a zip may unpack to. MusicXML packs to about a thirtieth."""
_INNER_MEMBERS = 4 * MAX_MEMBERS
"""An `.mxl` file has three or four."""


def _damaged() -> InputError:
    message = "The zip file is damaged, has a password, or is packed in an unusual way. Zip the files again."
    return InputError("zip_unreadable", message)


def _too_large() -> InputError:
    megabytes = MAX_UNPACKED_BYTES >> 20
    message = f"A zip file may hold {MAX_MEMBERS:,} files and {megabytes} MB at most, once unpacked."
    return InputError("zip_too_large", message, files=MAX_MEMBERS, megabytes=megabytes)


def unzip(
    data: bytes,
    *,
    wanted: Callable[[str], object],
    damaged: Callable[[], InputError] = _damaged,
    too_large: Callable[[], InputError] = _too_large,
) -> list[tuple[str, bytes]]:
    """The path and content of each wanted member. A format that nobody thinks of as a zip words its own refusals."""
    # Counted in the raw bytes, because zipfile takes seconds to list a million members.
    if len(data) > MAX_UNPACKED_BYTES or data.count(_MEMBER_SIGNATURE) > MAX_MEMBERS:
        raise too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [(path, member) for path, member in _with_paths(archive.infolist()) if wanted(path)]
            if sum(member.file_size for _, member in members) > MAX_UNPACKED_BYTES:
                raise too_large()
            if any(member.compress_type not in _BOUNDED_METHODS for _, member in members):
                raise damaged()
            # A bare read() would believe a bomb that lies about its size.
            unpacked = [(path, archive.open(member).read(member.file_size)) for path, member in members]
    except _FAULTS as error:
        raise damaged() from error
    inner = [content for _, content in unpacked if content.startswith(ZIP_SIGNATURE)]
    if sum(content.count(_MEMBER_SIGNATURE) for content in inner) > _INNER_MEMBERS:
        raise too_large()
    if sum(map(_stated_size, inner)) > MAX_UNPACKED_BYTES + _INNER_GROWTH * len(data):
        raise too_large()  # Each may be within the limits, but reading them all would take hours.
    return unpacked


def _stated_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except _FAULTS:
        return 0  # Whoever reads that file will name the fault.


def _with_paths(members: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Chinese Windows writes names in GBK and macOS in UTF-8, both without saying so; zipfile takes them for CP437."""
    raw = {member: member.orig_filename.encode("cp437") for member in members if not member.flag_bits & _UTF8_NAME_FLAG}
    encoding = encoding_of(b"\n".join(raw.values()))
    paths = (raw[member].decode(encoding, "replace") if member in raw else member.filename for member in members)
    return [(path.replace("\\", "/"), member) for path, member in zip(paths, members, strict=True)]
