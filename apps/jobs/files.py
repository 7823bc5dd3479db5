"""Tying stored files to rows, so that no crash can leave a file that nothing knows of.

A file has a `LooseFile` from before its first byte until the transaction that gives it to a row, and again from the
transaction that deletes that row until the file is gone. Only such a file is ever deleted, so a server that is pointed
at an empty database loses nothing.
"""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models.functions import Now

from apps.jobs.models import LooseFile

TIME_TO_CLAIM = timedelta(hours=1)
"""Far longer than the largest upload takes to store. After it, the writer is taken for dead."""

BATCH = 200
"""Files for one turn of the sweeper, which has jobs to look after too."""


class StoredTooLateError(TimeoutError):
    """A file took so long to store that the sweeper gave it up."""


@contextmanager
def new_files(prefix: str, *contents: IO[bytes]) -> Iterator[list[str]]:
    """Store these, then run the block in a transaction that puts their names in rows. If it rolls back, they go."""
    names = write_files(prefix, *contents)
    try:
        with transaction.atomic():
            claim_files(names)
            yield names
            rolled_back = transaction.get_rollback()
    except StoredTooLateError:
        release_files(names)  # The sweeper may have been and gone before the storage had it.
        raise
    except BaseException:
        _abandon(names)
        raise
    if rolled_back:
        _abandon(names)


def write_files(prefix: str, *contents: IO[bytes]) -> list[str]:
    """Call it outside any transaction, so that a crash cannot roll back the note that the files were begun.

    No name is used twice, so two attempts at the same thing never write to one file.
    """
    names = [f"{prefix}-{secrets.token_hex(6)}" for _ in contents]
    LooseFile.objects.bulk_create(LooseFile(name=name, claim_by=Now() + TIME_TO_CLAIM) for name in names)
    try:
        for name, content in zip(names, contents, strict=True):
            default_storage.save(name, content if isinstance(content, File) else File(content))
    except BaseException:
        _abandon(names)
        raise
    return names


def claim_files(names: Sequence[str]) -> None:
    """Call it in the transaction that puts these names in rows."""
    claimed, _ = LooseFile.objects.filter(name__in=names, claim_by__isnull=False).delete()
    if claimed < len(names):
        raise StoredTooLateError


def release_files(names: Iterable[str]) -> None:
    """Call it in the transaction that takes these names out of their rows. The files go once it commits."""
    if released := [name for name in names if name]:
        LooseFile.objects.bulk_create((LooseFile(name=name) for name in released), ignore_conflicts=True)
        transaction.on_commit(lambda: _delete(LooseFile.objects.filter(name__in=released)), robust=True)


def release_files_of(instance: models.Model, **_: Any) -> None:
    """Hears every deletion of a row with files. It reads the row again, since a worker may just have added one."""
    row = type(instance)._base_manager.select_for_update().filter(pk=instance.pk).order_by()
    release_files(name for names in row.values_list(*file_fields(type(instance))) for name in names)


def file_fields(model: type[models.Model]) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, models.FileField)]


def sweep_files() -> None:
    """Finish for processes that died, and for a storage that failed."""
    if (overdue := LooseFile.objects.filter(claim_by__lt=Now())).exists():
        overdue.update(claim_by=None)  # First, so that a writer that is only late can no longer claim it.
    # At random, so that one file that cannot be deleted does not shield the rest.
    _delete(LooseFile.objects.filter(claim_by=None).order_by("?")[:BATCH])


def _abandon(names: Sequence[str]) -> None:
    """A commit that seemed to fail may have happened, so the table decides which files are still loose."""
    with suppress(Exception):  # The caller has a failure of its own to report, and the sweeper finishes this.
        loose = LooseFile.objects.filter(name__in=names)
        loose.update(claim_by=None)
        _delete(loose)


def _delete(files: Iterable[LooseFile]) -> None:
    for file in files:
        default_storage.delete(file.name)
        file.delete()
