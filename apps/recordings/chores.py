"""Clearing away uploads that were never finished, or never put to use."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.dispatch import receiver

from apps.core.references import referred_to
from apps.jobs.signals import chores_due
from apps.recordings.models import Document, Recording, Upload

KEPT_FOR = timedelta(days=7)
"""A student whose network dropped may not open the page again before next week's lesson."""

BATCH = 200
"""Keeps the transaction short. What is left goes next time."""


@receiver(chores_due)
def clear_away(**_: Any) -> None:
    _delete_some(Upload.objects.filter(touched_at__lt=Now() - KEPT_FOR))
    for model in (Recording, Document):
        _delete_some(model.objects.filter(created_at__lt=Now() - KEPT_FOR).exclude(referred_to(model)))


@transaction.atomic
def _delete_some(rows: QuerySet[Any]) -> None:
    locked = list(rows.select_for_update().values_list("pk", flat=True)[:BATCH])
    rows.filter(pk__in=locked).delete()  # Asked again: one may have been put to use while the lock was awaited.
