"""Bringing an older database up to this version, with a way back."""

import logging
from pathlib import Path

from django.db import DatabaseError

from apps.backups import database
from apps.backups.archive import DRAFT_SUFFIX
from apps.backups.backing_up import Made, note, own_backup_path, write_archive
from apps.backups.schemas import current_schema, latest_schema, migrate_to
from mused_engine.errors import InputError

logger = logging.getLogger(__name__)

OCCASION = "before-upgrade"

KEPT = 3
"""Enough to get behind an upgrade whose fault showed late. More would only keep erased people for longer."""


def upgrade() -> Path | None:
    """All the waiting migrations or none. Returns the backup, if one was due. The caller holds `schema_lock`."""
    schema = current_schema()
    if schema == latest_schema():
        return None
    made = _back_up_database() if schema.migrations else None
    try:
        with database.schema_transaction():
            migrate_to(latest_schema())
            if made:
                note(made, before_upgrade=True)
    except Exception as error:
        logger.exception("A migration failed.")
        if made and current_schema() == schema:
            made.path.unlink()  # Else a server that restarts by itself would fill the disk with them.
        message = "The database could not be upgraded, and is as it was. The version that you had before still runs."
        raise InputError("upgrade_failed", message) from error
    if made is None:
        return None
    _drop_older(made.path)
    return made.path


def _back_up_database() -> Made:
    """Without the files, which no migration touches."""
    try:
        return write_archive(own_backup_path(OCCASION), only_files=frozenset())
    except (OSError, DatabaseError) as error:
        raise InputError(
            "upgrade_without_backup",
            f"The database was not upgraded, because it could not be backed up first: {error}. "
            "See that `backups` in the data folder can be written to and has room, then start again.",
            detail=str(error),
        ) from error


def _drop_older(newest: Path) -> None:
    others = sorted(set(newest.parent.glob(f"{OCCASION}-*.zip")) - {newest}, reverse=True)
    for path in (*others[KEPT - 1 :], *newest.parent.glob(f"{OCCASION}-*{DRAFT_SUFFIX}")):
        path.unlink()
