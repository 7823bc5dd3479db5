"""Putting an archive's school in place. Until the one transaction commits, the school that was there is whole."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, connection
from django.utils import timezone

from apps.accounts.models import User
from apps.backups import database
from apps.backups.archive import Archive, Manifest, checked_archive
from apps.backups.backing_up import own_backup_path, write_archive
from apps.backups.rows import insert_rows
from apps.backups.schemas import Schema, current_schema, latest_schema, migrate_to, start_empty, stored_names
from apps.jobs.models import LooseFile, Worker
from apps.jobs.scratch import data_folder_is_in_use
from apps.jobs.selectors import LEASE, lanes_with_workers
from apps.library.models import Piece
from mused_engine.errors import InputError

TIME_TO_FINISH = timedelta(days=7)
"""For a restore that was killed to be run again. After it, the sweeper deletes the files that it had copied."""


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    missing_files: list[str]  # named by rows, but neither in the archive nor in storage
    changed_texts: int  # that PostgreSQL could not hold as they were
    replaced: Path | None  # a backup of the school that was here


def restore(path: Path, *, replace: bool = False, upgrade: bool = True) -> Restored:
    with database.schema_lock():
        schema = current_schema()
        _check_way_is_clear(schema, replace=replace)
        with checked_archive(path) as archive:
            leaving = (_named_files() | _loose_files(schema)) - archive.named_files
            replaced = _keep_backup(archive, leaving) if holds_school(schema) else None
            if not schema.migrations:  # A new database needs its tables before it can note the files.
                with database.schema_transaction():
                    migrate_to(archive.schema)
            with _files_in_place(archive), database.schema_transaction():
                _check_way_is_clear(schema, replace=bool(replaced))  # Copying the files may have taken hours.
                changed_texts = _load(archive)
                if upgrade:
                    migrate_to(latest_schema())
                _note_loose(leaving, claim_by=None)
        _discard(leaving)
    missing = sorted(name for name in archive.named_files - archive.files if not default_storage.exists(name))
    return Restored(archive.manifest, missing, changed_texts, replaced)


def _check_way_is_clear(schema: Schema, *, replace: bool) -> None:
    if not holds_school(schema):
        return
    if not replace:
        message = (
            "There is a school here already. Use an empty MUSED_DATA, or --replace, which first backs this one up."
        )
        raise InputError("restore_over_school", message)
    if data_folder_is_in_use() or (schema.has(Worker) and lanes_with_workers()):
        message = f"MusEd is running. Stop it and all its workers first. If they were killed, wait {LEASE.seconds} s."
        raise InputError("restore_while_running", message, seconds=LEASE.seconds)


def holds_school(schema: Schema) -> bool:
    """Whether there is more than a first start makes. The command line adds pieces and models with no account."""
    return (
        (schema.has(User) and User.objects.exists())
        or (schema.has(Piece) and Piece.objects.filter(collection="").exists())
        or bool(_named_files())
    )


def _keep_backup(archive: Archive, leaving: set[str]) -> Path:
    """Going back to before an upgrade leaves nearly every file where it is, and needs no room for a copy of them."""
    touched = None if archive.manifest.whole else leaving | archive.files
    return write_archive(own_backup_path("before-restore"), only_files=touched).path


@contextmanager
def _files_in_place(archive: Archive) -> Iterator[None]:
    """Sound files that are there already are left alone. If the block fails, the added ones go again."""
    wanted = archive.named_files & archive.files
    absent = {name for name in wanted if not default_storage.exists(name)}
    unclaimed = (absent | (wanted & _loose_files(current_schema()))) - _named_files()
    _note_loose(unclaimed, claim_by=timezone.now() + TIME_TO_FINISH)
    try:
        for name in sorted(wanted):
            if name in absent or not _is_sound(name, archive):
                with archive.open_file(name) as content:
                    default_storage.save(name, File(content))
        yield
    except BaseException:
        _discard(absent - _named_files())  # An interruption may come just after the commit.
        raise


def _note_loose(names: Iterable[str], *, claim_by: datetime | None) -> None:
    """For the sweeper, should this process be killed."""
    if current_schema().has(LooseFile):
        notes = (LooseFile(name=name, claim_by=claim_by) for name in names)
        LooseFile.objects.bulk_create(notes, update_conflicts=True, update_fields=["claim_by"], unique_fields=["name"])


def _discard(names: Iterable[str]) -> None:
    noted = current_schema().has(LooseFile)
    for name in names:
        default_storage.delete(name)
        if noted:
            LooseFile.objects.filter(name=name).delete()


def _named_files() -> set[str]:
    return set(stored_names(current_schema().tables.values()))


def _loose_files(schema: Schema) -> set[str]:
    return set(LooseFile.objects.values_list("name", flat=True)) if schema.has(LooseFile) else set()


def _is_sound(name: str, archive: Archive) -> bool:
    with default_storage.open(name) as file:
        return archive.matches(name, file)


def _load(archive: Archive) -> int:
    start_empty(archive.schema)
    changed_texts = 0
    try:
        for name, table in archive.schema.tables.items():
            changed_texts += insert_rows(table, archive.rows(table))
            database.count_on_from(table, archive.manifest.tables[name].last_id)
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        message = f"The database refuses a row of this backup, so nothing was changed. It says: {error}"
        raise InputError("backup_row_refused", message, detail=str(error)) from error
    return changed_texts
