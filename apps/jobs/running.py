"""Running one job, so that it yields exactly one result however often it is delivered."""

import logging
import time
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from apps.jobs.kinds import HANDLERS, Progress
from apps.jobs.models import Job, State
from apps.jobs.periodic import every
from apps.jobs.selectors import LEASE, PULSE
from apps.jobs.services import end
from mused_engine.errors import InputError, Notice

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_S = 0.2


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
    except InputError as error:
        end(this_attempt, State.FAILED, error=error.notice)
    except Exception:
        failure = Notice(
            "job_crashed", "Something went wrong on the server while it did this. Its log has the details."
        )
        if end(this_attempt, State.FAILED, error=failure):
            logger.exception("Job %s failed.", job)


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
