from typing import Any
from uuid import UUID, uuid4

from django.core.files import File
from django.db import transaction
from django.dispatch import receiver

from apps.accounts.models import User
from apps.humming.models import Search
from apps.humming.selectors import searches_visible_to
from apps.humming.signals import confirmation_changed
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.models import Piece
from apps.library.signals import pieces_changed
from apps.recordings.models import Recording
from apps.recordings.services import record_once
from mused_engine.search.methods.names import HUM_METHODS, HumMethod, NoteMethod
from mused_engine.search.methods.typed import read_notes

SEARCH = JobKind("search", Lane.QUICK, priority=0)
NOTE_SEARCH = JobKind("note_search", Lane.QUICK, priority=0)
REFRESH_INDEX = JobKind("refresh_index", Lane.SLOW, priority=0)


def start_search(upload: "File[bytes]", *, owner: User, search_id: UUID, method: HumMethod = HUM_METHODS[0]) -> None:
    def create(recording: Recording) -> None:
        job = jobs.enqueue(SEARCH, owner=owner, search_id=search_id, method=method)
        Search.objects.create(pk=search_id, owner=owner, recording=recording, job=job)

    record_once(upload, create, owner=owner, made=searches_visible_to(owner).filter(pk=search_id))


@transaction.atomic
def start_note_search(notes: str, *, owner: User, method: NoteMethod) -> Search:
    read_notes(notes)  # A slip is refused at once, while it can still be corrected.
    search_id = uuid4()
    job = jobs.enqueue(NOTE_SEARCH, owner=owner, search_id=search_id, method=method)
    return Search.objects.create(pk=search_id, owner=owner, notes=notes, job=job)


@transaction.atomic
def confirm(search: Search, piece: Piece | None) -> None:
    if Search.objects.filter(pk=search.pk).exclude(confirmed=piece).update(confirmed=piece):
        confirmation_changed.send(Search, search_id=search.pk)


@transaction.atomic
def delete_search(search: Search) -> None:
    search.job.delete()  # First, so that a worker that is still at it saves nothing.
    if search.recording:
        search.recording.delete()


@receiver(pieces_changed)
def refresh_index_soon(**_: Any) -> None:
    """A search would bring the index up to date itself. This spares the next student the wait."""
    jobs.enqueue_unless_waiting(REFRESH_INDEX)
