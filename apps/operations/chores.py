from datetime import timedelta
from typing import Any

from django.db.models.functions import Now
from django.dispatch import receiver

from apps.accounts.selectors import school
from apps.core.references import referred_to
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.jobs.signals import chores_due
from apps.library.models import WaitingFile
from apps.operations.retention import REMOVE_OLD_RECORDINGS, expired_recordings

FORGOTTEN_AFTER = timedelta(days=30)

BATCH = 500
"""Keeps the transaction short. What is left goes next time."""


@receiver(chores_due)
def forget_old_jobs(**_: Any) -> None:
    """A job that a row points to says how that row's work went, and so lasts as long as it does."""
    spent = Job.objects.filter(ended_at__lt=Now() - FORGOTTEN_AFTER).exclude(referred_to(Job))
    Job.objects.filter(pk__in=list(spent.values_list("pk", flat=True)[:BATCH])).delete()


@receiver(chores_due)
def give_up_failed_imports(**_: Any) -> None:
    WaitingFile.objects.filter(batch__job__ended_at__lt=Now() - FORGOTTEN_AFTER).delete()


@receiver(chores_due)
def remove_old_recordings_soon(**_: Any) -> None:
    """As a job, since the first run may take an hour, and the sweeper must not be kept from the leases."""
    if (days := school().retention_days) and expired_recordings(days).exists():
        jobs.enqueue_unless_waiting(REMOVE_OLD_RECORDINGS)
