"""A worker process's life, whichever queue feeds it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models.functions import Now
from django.utils.module_loading import autodiscover_modules

from apps.jobs.models import Lane, Worker
from apps.jobs.periodic import every
from apps.jobs.running import run_job
from apps.jobs.selectors import PULSE, next_job
from apps.jobs.services import retire
from apps.jobs.setbacks import DATABASE_TROUBLE
from apps.jobs.signals import worker_starting

logger = logging.getLogger(__name__)


@contextmanager
def on_duty(lane: str, *, worker: str) -> Iterator[None]:
    """Warm up, and count as a ready worker until the block ends."""
    autodiscover_modules("handlers")
    if lane == Lane.QUICK:
        worker_starting.send(Worker, lane=lane)

    def check_in() -> None:
        Worker(name=worker, lane=lane, seen_at=Now()).save()

    check_in()
    try:
        with every(PULSE, check_in):
            if lane == Lane.SLOW:  # Nobody waits on its jobs, so the server need not wait on its warm-up.
                worker_starting.send(Worker, lane=lane)
            yield
    finally:
        retire(worker)  # or the health check would count it until its lease ended


def run_waiting_jobs(lane: str, *, worker: str, stopping: Callable[[], bool] = lambda: False) -> None:
    """The most urgent first. If the database fails, what is left waits for the next call."""
    try:
        while not stopping() and (job := next_job(lane)):
            run_job(job.pk, worker=worker)
    except DATABASE_TROUBLE as error:
        logger.warning("The database could not be used: %r", error)
        connection.close()
