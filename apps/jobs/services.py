import time
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from apps.accounts.models import User
from apps.jobs.files import sweep_files
from apps.jobs.kinds import JobKind
from apps.jobs.models import UNFINISHED, Job, Lane, State, Worker
from apps.jobs.selectors import LEASE, next_job
from apps.jobs.signals import chores_due, job_ended, job_queued
from mused_engine.errors import Notice

MAX_INTERRUPTIONS = 3
"""Input that kills its worker is not allowed to do so for ever."""

CHORES_INTERVAL_S = 20 * 60
"""Seldom, yet within the one lesson for which a teacher's laptop may be serving."""

_chores_done_s = time.monotonic()


def enqueue(kind: JobKind, *, owner: User | None = None, **arguments: Any) -> Job:
    job = Job.objects.create(kind=kind.name, lane=kind.lane, priority=kind.priority, owner=owner, arguments=arguments)
    _announce(job)
    return job


def enqueue_unless_waiting(kind: JobKind) -> None:
    if not Job.objects.filter(kind=kind.name, state=State.QUEUED).exists():
        enqueue(kind)


def cancel(job: Job) -> None:
    end(Job.objects.filter(pk=job.pk, state__in=UNFINISHED), State.CANCELLED)


@transaction.atomic
def retry(jobs: QuerySet[Job]) -> int:
    """Queue those that failed again, behind those that wait. Attempts count on, so no earlier one can save."""
    failed = list(jobs.filter(state=State.FAILED).select_for_update())
    afresh = {"progress": 0, "setbacks": 0, "interruptions": 0, "error": None, "ended_at": None, "created_at": Now()}
    Job.objects.filter(pk__in=[job.pk for job in failed]).update(state=State.QUEUED, **afresh)
    for job in failed:
        _announce(job)
    return len(failed)


@transaction.atomic
def end(jobs: QuerySet[Job], state: State, **fields: Any) -> bool:
    """Move jobs to a final state, and say whether there were any."""
    ended = list(jobs.select_for_update())
    Job.objects.filter(pk__in=[job.pk for job in ended]).update(state=state, ended_at=Now(), **fields)
    for job in ended:
        job_ended.send(Job, job=job)
    return bool(ended)


def sweep() -> None:
    """Take jobs back from silent workers, and announce again any that wait, since the queue may have lost them."""
    _take_back(Q(lease_ends_at__lt=Now()))
    for lane in Lane.values:
        if job := next_job(lane):
            _announce(job)
    Worker.objects.filter(seen_at__lt=Now() - LEASE).delete()
    _call_for_chores()
    sweep_files()


def _call_for_chores() -> None:
    global _chores_done_s
    if time.monotonic() - _chores_done_s >= CHORES_INTERVAL_S:
        _chores_done_s = time.monotonic()
        chores_due.send_robust(Job)


def retire(worker: str) -> None:
    """For a worker known to be dead: its job need not wait for the lease to run out."""
    Worker.objects.filter(name=worker).delete()
    _take_back(Q(worker=worker))


@transaction.atomic
def _take_back(abandoned: Q) -> None:
    jobs = Job.objects.filter(abandoned, state=State.RUNNING)
    error = Notice("job_interrupted", "The work was interrupted each time it was tried. The input may be too heavy.")
    end(jobs.filter(interruptions__gte=MAX_INTERRUPTIONS - 1), State.FAILED, error=error)
    for job in jobs.select_for_update():
        Job.objects.filter(pk=job.pk).update(state=State.QUEUED, progress=0, interruptions=job.interruptions + 1)
        _announce(job)


def _announce(job: Job) -> None:
    # A listener's failure is logged and goes no further: the job is safe in the table.
    transaction.on_commit(partial(job_queued.send_robust, Job, job=job))
