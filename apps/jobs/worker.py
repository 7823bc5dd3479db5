"""A worker process's life, whichever queue feeds it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from django.db import DatabaseError, connection
from django.db.models.functions import Now
from django.utils.module_loading import autodiscover_modules

from apps.jobs.models import Worker
from apps.jobs.periodic import every
from apps.jobs.running import run_job
from apps.jobs.selectors import PULSE, next_job
from apps.jobs.services import retire
from apps.jobs.signals import worker_starting

logger = logging.getLogger(__name__)


@contextmanager
def on_duty(lane: str, *, worker: str) -> Iterator[None]:
    """Warm up, then count as a ready worker until the block ends."""
    autodiscover_modules("handlers")
    worker_starting.send(Worker, lane=lane)

    def check_in() -> None:
        Worker(name=worker, lane=lane, seen_at=Now()).save()

    check_in()
    try:
        with every(PULSE, check_in):
            yield
    finally:
        retire(worker)  # or the health check would count it until its lease ended


def run_waiting_jobs(lane: str, *, worker: str) -> None:
    while job := next_job(lane):
        run_job(job.pk, worker=worker)


def read_job_table(lane: str, *, worker: str, idle: Callable[[], object]) -> NoReturn:
    """Embedded mode's queue is the table itself. `idle` returns when it is worth looking again."""
    while True:
        try:
            run_waiting_jobs(lane, worker=worker)
        except DatabaseError:
            logger.exception("The database could not be reached.")
            connection.close()
        idle()
