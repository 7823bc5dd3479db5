"""Making any data folder, empty or old, ready to use."""

import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def load_django() -> None:
    django.setup()
    if settings.REDIS_URL:
        from apps.jobs.signals import job_queued
        from mused.celery import announce

        job_queued.connect(announce)


def prepare() -> None:
    """Load Django, migrate, and give a new school the starter library and the ready-made vocabularies."""
    load_django()
    from apps.dance.vocabularies.ready_made import install_ready_made
    from apps.library.collections import STARTERS, install_starter_once

    with FileLock(settings.DATA_DIR / "prepare.lock"):
        try:
            executor = MigrationExecutor(connection)
        except DatabaseError as error:
            sys.exit(f"MusEd cannot open its database, {connection.settings_dict['NAME']}: {error}")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        for name in STARTERS:
            install_starter_once(name)
        install_ready_made()
