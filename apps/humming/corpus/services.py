from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver

from apps.accounts.models import User
from apps.humming.corpus.models import Contribution, Volunteer
from apps.humming.corpus.selectors import teachable_searches
from apps.humming.models import Search
from apps.humming.signals import confirmation_changed
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.models import Piece
from apps.library.signals import pieces_changed

LEARN_FROM_HUM = JobKind("learn_from_hum", Lane.SLOW, priority=9)
# On agreeing, this many of the hums already confirmed are learned from, which bounds the jobs that one request makes.
EARLIER_HUMS = 50


@transaction.atomic
def set_agreement(user: User, *, agreed: bool) -> None:
    if not agreed:
        Volunteer.objects.filter(user=user).delete()
    elif Volunteer.objects.get_or_create(user=user)[1]:
        _learn_from(teachable_searches().filter(owner=user))


def reset(piece: Piece) -> None:
    Contribution.objects.filter(piece=piece).delete()


@receiver(confirmation_changed)
def follow_confirmation(search_id: UUID, **_: Any) -> None:
    Contribution.objects.filter(search=search_id).delete()
    _learn_from(teachable_searches().filter(pk=search_id))


@receiver(pieces_changed)
def forget_hums_of_edited_notes(**_: Any) -> None:
    Contribution.objects.exclude(melody_key=F("piece__melody_key")).delete()


def _learn_from(searches: QuerySet[Search]) -> None:
    for search in searches.select_related("owner").order_by("-created_at")[:EARLIER_HUMS]:
        jobs.enqueue(LEARN_FROM_HUM, owner=search.owner, search_id=search.pk)
