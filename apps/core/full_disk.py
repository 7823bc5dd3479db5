"""Telling a full disk from a fault in the program."""

import errno
import sqlite3

from mused_engine.errors import Notice

STORAGE_FULL = Notice(
    "storage_full", "The server has no room left. Tell your teacher or the administrator, and try again later."
)

POSTGRESQL_DISK_FULL = "53100"


def is_full_disk(error: BaseException | None) -> bool:
    """Django wraps a database driver's error in its own, so causes count too."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_full_disk(error.__cause__)
    )
