"""Making any data folder, empty or old, ready to use."""

import sys

import django
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from mused.logs import log_uncaught_errors
from mused_engine.errors import InputError


def load_django() -> None:
    django.setup()
    log_uncaught_errors()
    if settings.REDIS_URL:
        from apps.jobs.signals import job_queued
        from mused.celery import announce

        job_queued.connect(announce)


def open_database() -> bool:
    """Load Django, and say whether the database has any of MusEd's tables."""
    load_django()
    try:
        return bool(MigrationRecorder(connection).applied_migrations())
    except DatabaseError as error:
        sys.exit(f"MusEd cannot open its database, {connection.settings_dict['NAME']}: {error}")


def open_storage() -> None:
    if (find_fault := getattr(default_storage, "fault", None)) and (fault := find_fault()):
        sys.exit(f"MusEd cannot open its bucket. Check the MUSED_S3_ settings. {fault}")


def prepare() -> None:
    """Load Django, back up and migrate, and give a new school the starter library and the ready-made vocabularies."""
    open_database()
    open_storage()
    from apps.backups.database import schema_lock
    from apps.backups.upgrading import upgrade
    from apps.dance.vocabularies.ready_made import install_ready_made
    from apps.library.collections import STARTERS, install_starter_once

    with schema_lock():
        try:
            if backup := upgrade():
                print(f"The database has been upgraded. The old one is in {backup}", file=sys.stderr)
        except InputError as error:
            sys.exit(error.notice.message)
        for name in STARTERS:
            install_starter_once(name)
        install_ready_made()
