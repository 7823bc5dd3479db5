from typing import Any
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.shortcuts import get_object_or_404

from apps.accounts.models import User
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.recordings.models import Recording
from apps.recordings.services import record_once
from apps.singing.transcribing.models import Transcript
from mused_engine.score.formats import read_jianpu_score

TRANSCRIBE = JobKind("transcribe", Lane.QUICK, priority=1)  # after searches, before takes
TITLE_LENGTH = 200


def start_transcript(upload: "File[bytes]", *, owner: User, transcript_id: UUID, title: str) -> None:
    def create(recording: Recording) -> None:
        job = jobs.enqueue(TRANSCRIBE, owner=owner, transcript_id=transcript_id)
        Transcript.objects.create(pk=transcript_id, owner=owner, recording=recording, job=job, title=title)

    record_once(upload, create, owner=owner, made=Transcript.objects.filter(pk=transcript_id, owner=owner))


def change_transcript(transcript: Transcript, **changes: Any) -> None:
    """Edited text must be readable, and its title becomes the transcript's. Another method listens again."""
    if changes.get("edited") and (title := read_jianpu_score(changes["edited"]).score.title):
        changes["title"] = title.replace("\0", "")[:TITLE_LENGTH]
    with transaction.atomic():
        transcript = get_object_or_404(Transcript.objects.select_for_update(), pk=transcript.pk)
        earlier = transcript.job if changes.get("method", transcript.method) != transcript.method else None
        if earlier:
            transcript.recording.check_kept()
            job = jobs.enqueue(TRANSCRIBE, owner=transcript.owner, transcript_id=transcript.pk)
            changes |= {"job": job, "heard": None}
        Transcript.objects.filter(pk=transcript.pk).update(**changes)
        if earlier:
            earlier.delete()


@transaction.atomic
def delete_transcript(transcript: Transcript) -> None:
    transcript.job.delete()  # First, so that a worker that is still at it saves nothing.
    transcript.recording.delete()
