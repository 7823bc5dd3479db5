import time
from datetime import timedelta

from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from apps.accounts.models import User
from apps.jobs.models import UNFINISHED, Job, State, Worker

PULSE = timedelta(seconds=5)
"""How often a worker shows that it is alive, and the sweeper looks for those that are not."""

LEASE = 6 * PULSE
"""How long a worker may be silent. Longer than a SQLite writer can be kept waiting."""

LONGEST_WAIT_S = 10


def jobs_visible_to(user: User) -> QuerySet[Job]:
    return Job.objects.filter(owner=user)


def next_job(lane: str) -> Job | None:
    return Job.objects.filter(state=State.QUEUED, lane=lane).order_by("priority", "created_at").first()


def lanes_with_workers() -> set[str]:
    return set(Worker.objects.filter(seen_at__gt=Now() - LEASE).values_list("lane", flat=True))


def wait_for(job: Job) -> None:
    """Return when the job has ended, or after LONGEST_WAIT_S."""
    started = time.monotonic()
    while Job.objects.filter(pk=job.pk, state__in=UNFINISHED).exists():
        if (waited_s := time.monotonic() - started) > LONGEST_WAIT_S:
            return
        connection.close()  # A roomful of waiting students must not empty the connection pool.
        time.sleep(max(0.02, waited_s / 10))
