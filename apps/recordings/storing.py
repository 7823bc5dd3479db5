"""Writing a file before the transaction that gives it a row, so that no transaction waits for a disk."""

import io
import secrets
from collections.abc import Callable, Iterable
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage


def store(prefix: str, content: IO[bytes], *, claim: Callable[[str], object]) -> None:
    """`claim` is given the stored name to put in a row. If it fails or returns something false, the file goes.

    Each call has a name of its own, so two attempts at the same thing never write to one file.
    """
    name, claimed = f"{prefix}-{secrets.token_hex(6)}", None
    try:
        name = default_storage.save(name, File(content))
        claimed = claim(name)
    finally:
        if not claimed:
            default_storage.delete(name)


def joined(names: Iterable[str]) -> IO[bytes]:
    """Stored files read as one, with one of them in memory at a time."""
    return io.BufferedReader(_Joined(names))


class _Joined(io.RawIOBase):
    def __init__(self, names: Iterable[str]) -> None:
        self._names, self._current = iter(names), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._current.readinto(buffer)) and (name := next(self._names, None)):
            with default_storage.open(name) as file:
                self._current = io.BytesIO(file.read())
        return count
