"""Copying a school as it stood at one moment, while it goes on working."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.utils import timezone

from apps.backups import database
from apps.backups.archive import FORMAT, ArchiveWriter, Manifest, SavedTable, column_names, new_archive
from apps.backups.models import Backup
from apps.backups.rows import read_rows
from apps.backups.schemas import Schema, current_schema, stored_names
from apps.jobs.models import LooseFile, Worker
from mused_engine.errors import InputError

LEFT_OUT = {table._meta.db_table for table in (Session, Worker, LooseFile)}
"""A session's row would log in whoever reads the archive, and a worker's would pass for a live one. A loose file may
be given to a row a moment later, and a restored copy that shared the storage would then delete it."""


@dataclass(frozen=True)
class Made:
    path: Path
    manifest: Manifest
    missing_files: list[str]  # named by rows, but lost from storage


def back_up(path: Path, *, overwrite: bool = False) -> Made:
    if path.is_dir() or (path.exists() and not overwrite):
        raise InputError("backup_exists", "That name is taken. Choose another, or replace a file with --overwrite.")
    made = write_archive(path)
    note(made)
    return made


def note(made: Made, *, before_upgrade: bool = False) -> None:
    if current_schema().has(Backup):
        Backup.objects.create(
            made_at=made.manifest.made_at,
            name=made.path.name.encode(errors="replace").decode(),  # Its bytes may not be in the locale's encoding.
            size_bytes=made.path.stat().st_size,
            missing_files=len(made.missing_files),
            before_upgrade=before_upgrade,
        )


def own_backup_path(occasion: str) -> Path:
    """For one that MusEd makes unasked. The names sort by age."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"


def write_archive(path: Path, *, only_files: AbstractSet[str] | None = None) -> Made:
    """A file is written before its row and deleted after it, and never changes in between.

    So one that a snapshot names but storage lacks has either just been deleted, and the next snapshot will not name
    it, or is lost. Snapshots are taken until one brings no such surprise, and that one's rows are saved.
    """
    schema = current_schema()
    # The shortest-lived files, such as the chunks of uploads, have small tables. They are caught first.
    tables = sorted(schema.tables.values(), key=lambda table: table._base_manager.count())
    with new_archive(path) as archive:
        files = _FileCopier(archive, only_files)
        files.copy(list(stored_names(tables)))  # This may take hours, for which no snapshot should stay open.
        while True:
            with database.snapshot(tables):
                known_absent = len(files.absent)
                missing = files.copy(stored_names(tables))
                if len(files.absent) == known_absent:
                    manifest = _add_database(archive, schema, files=len(files.copied), whole=only_files is None)
                    return Made(path, manifest, missing)


def _add_database(archive: ArchiveWriter, schema: Schema, *, files: int, whole: bool) -> Manifest:
    if current_schema() != schema:
        raise InputError("backup_overtaken", "MusEd was upgraded or restored during the backup. Make it again.")
    made_at, rows, saved = timezone.now(), 0, {}
    for name, table in schema.tables.items():
        rows += archive.add_rows(table, () if name in LEFT_OUT else read_rows(table))
        saved[name] = SavedTable(column_names(table), database.last_id(table))
    manifest = Manifest(FORMAT, made_at, sorted(schema.migrations), saved, rows, files, whole)
    archive.add_manifest(manifest)
    return manifest


class _FileCopier:
    def __init__(self, archive: ArchiveWriter, only: AbstractSet[str] | None) -> None:
        self._archive, self._only = archive, only
        self.copied: set[str] = set()
        self.absent: set[str] = set()

    def copy(self, names: Iterable[str]) -> list[str]:
        """Add those that are not in the archive yet, and return those that storage lacks."""
        missing = set()
        for name in names:
            if name in self.copied or (self._only is not None and name not in self._only):
                continue
            if self._add(name):
                self.copied.add(name)
            else:
                missing.add(name)
        self.absent |= missing
        return sorted(missing)

    def _add(self, name: str) -> bool:
        try:
            file = default_storage.open(name)
            file.seek(0)  # S3 fetches it only now.
        except Exception:  # Each storage has its own for a file that has gone.
            if default_storage.exists(name):
                raise
            return False
        with file:
            self._archive.add_file(name, file)
        return True
