"""Running one job, so that it yields exactly one result however often it is delivered."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from apps.core.full_disk import STORAGE_FULL, is_full_disk
from apps.jobs.kinds import HANDLERS, Progress
from apps.jobs.models import Job, State
from apps.jobs.periodic import every
from apps.jobs.selectors import LEASE, PULSE
from apps.jobs.services import end
from apps.jobs.setbacks import DATABASE_TROUBLE, may_pass
from mused_engine.errors import InputError, Notice

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_S = 0.2

PAUSES_S = (2, 5, 10, 20, 40, 60, 120, 300, 600, 600, 900, 900)
"""After each setback: short for a restart, and an hour in all for someone to make room on a disk."""

CRASHED = Notice("job_crashed", "Something went wrong on the server while it did this. Its log has the details.")


class Superseded(BaseException):
    """The job was cancelled or given to another worker. Not an Exception, so that no handler swallows it."""


def run_job(job_id: UUID | str, *, worker: str) -> None:
    job = _claim(job_id, worker)
    if job is None:
        return
    this_attempt = Job.objects.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)
    try:
        with every(PULSE, lambda: this_attempt.update(lease_ends_at=Now() + LEASE)):
            save = HANDLERS[job.kind](_progress_of(this_attempt), **job.arguments)
        with transaction.atomic():
            if end(this_attempt, State.DONE, progress=1):
                save()
    except Superseded:
        pass
    except Exception as error:
        _when_database_answers(partial(_note_failure, job, this_attempt, error))


def _note_failure(job: Job, attempt: QuerySet[Job], error: Exception) -> None:
    if may_pass(error) and job.setbacks < len(PAUSES_S):
        pause = timedelta(seconds=PAUSES_S[job.setbacks])
        if attempt.update(state=State.QUEUED, progress=0, setbacks=job.setbacks + 1, not_before=Now() + pause):
            logger.warning("Job %s will be tried again in %d s: %r", job, pause.total_seconds(), error)
    elif isinstance(error, InputError):
        end(attempt, State.FAILED, error=error.notice)
    elif end(attempt, State.FAILED, error=STORAGE_FULL if is_full_disk(error) else CRASHED):
        logger.error("Job %s failed.", job, exc_info=error)


def _when_database_answers(write: Callable[[], None]) -> None:
    """A worker can do nothing else meanwhile, and its silence would count against the job."""
    while True:
        try:
            return write()
        except DATABASE_TROUBLE:
            connection.close()
            time.sleep(1)


@transaction.atomic
def _claim(job_id: UUID | str, worker: str) -> Job | None:
    claimed = Job.objects.filter(pk=job_id, state=State.QUEUED).update(
        state=State.RUNNING, attempt=F("attempt") + 1, worker=worker, lease_ends_at=Now() + LEASE
    )
    return Job.objects.get(pk=job_id) if claimed else None


def _progress_of(attempt: QuerySet[Job]) -> Progress:
    due = 0.0

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + PROGRESS_INTERVAL_S
            if not attempt.update(progress=share):
                raise Superseded

    return report
