"""A worker or the sweeper as a process of its own, perhaps on another machine and of another version."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from apps.backups.database import schema_lock
from apps.backups.schemas import current_schema, latest_schema
from apps.jobs.models import Worker
from apps.jobs.periodic import every
from apps.jobs.selectors import PULSE
from mused_engine.errors import InputError

logger = logging.getLogger(__name__)


@contextmanager
def joined(*, chore: Callable[[], bool], heartbeat: Path | None) -> Iterator[None]:
    """Run the block while the database is this version's. Each pulse does the chore, and beats if it went well."""

    def pulse() -> None:
        try:
            current_schema()
        except InputError:
            logger.warning("A newer MusEd has upgraded the database, so this process stops.")
            os.kill(os.getpid(), signal.SIGTERM)
            return
        if chore() and heartbeat:
            heartbeat.touch()

    _wait_for_database()
    with every(PULSE, pulse):
        yield


def can_get_work(worker: str) -> bool:
    """Whether it has warmed up, and reaches its queue."""
    if settings.REDIS_URL:
        from mused.celery import queue_answers

        if not queue_answers():
            return False
    return Worker.objects.filter(name=worker).exists()


def _wait_for_database() -> None:
    """To migrate it here would change it under an older web process, and leave the backup on the wrong machine."""
    if not _is_up_to_date():
        logger.warning("Waiting for `serve` of this version to set up or upgrade the database.")
        while not _is_up_to_date():
            time.sleep(1)


def _is_up_to_date() -> bool:
    with schema_lock():
        try:
            return current_schema() == latest_schema()
        except InputError as error:
            sys.exit(error.notice.message)
