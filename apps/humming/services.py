from typing import Any
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.dispatch import receiver

from apps.accounts.models import User
from apps.humming.models import Search
from apps.humming.selectors import searches_visible_to
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.models import Piece
from apps.library.signals import pieces_changed
from apps.recordings.models import Recording
from apps.recordings.services import record_once

SEARCH = JobKind("search", Lane.QUICK, priority=0)
REFRESH_INDEX = JobKind("refresh_index", Lane.SLOW, priority=0)


def start_search(upload: "File[bytes]", *, owner: User, search_id: UUID) -> None:
    def create(recording: Recording) -> None:
        job = jobs.enqueue(SEARCH, owner=owner, search_id=search_id)
        Search.objects.create(pk=search_id, owner=owner, recording=recording, job=job)

    record_once(upload, create, owner=owner, made=searches_visible_to(owner).filter(pk=search_id))


def confirm(search: Search, piece: Piece | None) -> None:
    Search.objects.filter(pk=search.pk).update(confirmed=piece)


@transaction.atomic
def delete_search(search: Search) -> None:
    search.job.delete()  # First, so that a worker that is still at it saves nothing.
    search.recording.delete()


@receiver(pieces_changed)
def refresh_index_soon(**_: Any) -> None:
    """A search would bring the index up to date itself. This spares the next student the wait."""
    jobs.enqueue_unless_waiting(REFRESH_INDEX)
