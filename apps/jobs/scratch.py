"""Temporary files hold students' recordings too, and must not outlive a process that is killed."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def own_scratch_folder() -> Iterator[None]:
    """Keep this process's temporary files in a folder that it locks, and clear away those that nobody locks."""
    parent = _parent()
    parent.mkdir(exist_ok=True)
    folder = parent / secrets.token_hex(6)
    try:
        with _lock_of(folder):
            folder.mkdir()  # Only now, or another process could find it unlocked.
            _clear_unlocked(parent)
            tempfile.tempdir = str(folder)
            yield
    finally:
        tempfile.tempdir = None
        _clear_unlocked(parent)  # Its own, and those of the workers that a stopping server has killed.


def data_folder_is_in_use() -> bool:
    """Whether a server or a worker is running on it."""
    try:
        for folder in filter(Path.is_dir, _parent().glob("*")):
            with _lock_of(folder):
                pass
    except Timeout:
        return True
    return False


def _parent() -> Path:
    return Path(settings.DATA_DIR, "scratch")


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), blocking=False)


def _clear_unlocked(parent: Path) -> None:
    for folder in filter(Path.is_dir, parent.iterdir()):
        with suppress(Timeout, PermissionError):  # Windows keeps a lock file that another process has just opened.
            with _lock_of(folder):
                shutil.rmtree(folder, ignore_errors=True)
            folder.with_suffix(".lock").unlink(missing_ok=True)
