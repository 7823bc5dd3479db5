from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from apps.accounts.models import User
from apps.jobs.models import Job, State, Worker

PULSE = timedelta(seconds=5)
"""How often a worker shows that it is alive, and the sweeper looks for those that are not."""

LEASE = 6 * PULSE
"""How long a worker may be silent. Longer than a SQLite writer can be kept waiting."""


def jobs_visible_to(user: User) -> QuerySet[Job]:
    return Job.objects.filter(owner=user)


def next_job(lane: str) -> Job | None:
    due = Job.objects.filter(state=State.QUEUED, lane=lane).exclude(not_before__gt=Now())
    return due.order_by("priority", "created_at").first()


def lanes_with_workers() -> set[str]:
    return set(Worker.objects.filter(seen_at__gt=Now() - LEASE).values_list("lane", flat=True))
