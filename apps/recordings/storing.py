"""Writing a file before the transaction that gives it a row, so that no transaction waits for a disk."""

import io
from collections.abc import Callable, Iterable
from typing import IO, Any

from django.core.files.storage import default_storage
from django.db import transaction

from apps.jobs.files import new_files


def store(prefix: str, content: IO[bytes], *, claim: Callable[[str], object]) -> None:
    """`claim` runs in a transaction and puts the name in a row. If it fails or returns a false value, the file goes."""
    with new_files(prefix, content) as (name,):
        if not claim(name):
            transaction.set_rollback(True)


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
