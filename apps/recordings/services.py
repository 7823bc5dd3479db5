from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.jobs import services as jobs
from apps.jobs.files import new_files
from apps.jobs.kinds import JobKind
from apps.jobs.models import Job, Lane, State
from apps.recordings.models import Recording
from apps.recordings.quota import lock_storage_of, over_quota
from apps.recordings.signals import recording_measured
from apps.recordings.storing import store

CONVERT_AUDIO = JobKind("convert_audio", Lane.QUICK, priority=6)  # after the assessment that a student is waiting for
CONVERT_VIDEO = JobKind("convert_video", Lane.SLOW, priority=6)


@contextmanager
def new_recording(upload: "File[bytes]", *, owner: User) -> Iterator[Recording]:
    """Store an upload, then run the block, which saves the row, in a transaction. If it fails, the file goes too."""
    recording = Recording(owner=owner, size_bytes=upload.size)
    with new_files(f"recordings/{recording.pk}", upload) as (recording.original,):
        yield recording


def record_once(
    upload: "File[bytes]", create: Callable[[Recording], None], *, owner: User, made: QuerySet[Any]
) -> None:
    """`create` makes a row under an id that the sender chose. `made` finds it, so that a retry changes nothing."""
    try:
        with new_recording(upload, owner=owner) as recording:
            lock_storage_of(owner)
            recording.save()
            create(recording)
            if refusal := over_quota(owner):
                raise refusal
    except IntegrityError as error:
        if not made.exists():
            raise ApiError("upload_id_taken", "That id is in use. Send the recording with a new one.", 409) from error


def keep_playable_copy(recording: Recording, copy: bytes, *, content_type: str, duration_s: float) -> None:
    keep_copy(recording.pk, "playable", ContentFile(copy), content_type=content_type, duration_s=duration_s)


def keep_copy(recording_id: UUID | str, field: str, copy: "File[bytes]", **facts: str | float) -> None:
    """A copy is stored before its job's transaction, so two attempts may each bring one. The first is kept."""
    lacking = Recording.objects.filter(pk=recording_id, removed_at=None, **{field: ""})

    def claim(name: str) -> int:
        claimed = lacking.update(**{field: name}, size_bytes=F("size_bytes") + copy.size, **facts)
        if "duration_s" in facts:
            recording_measured.send(Recording, recording_id=recording_id)
        return claimed

    store(f"recordings/{recording_id}-{field}", copy, claim=claim)


def queue_audio(recording: Recording) -> None:
    job = jobs.enqueue(CONVERT_AUDIO, owner=recording.owner, recording_id=recording.pk)
    Recording.objects.filter(pk=recording.pk).update(job=job)


def queue_video(recording: Recording) -> None:
    job = jobs.enqueue(CONVERT_VIDEO, owner=recording.owner, recording_id=recording.pk)
    Recording.objects.filter(pk=recording.pk).update(video_job=job)


@transaction.atomic
def convert_again(recording: Recording) -> None:
    """Take up a conversion that was cancelled, or a video's that failed. Unreadable sound stays unreadable."""
    recording.check_kept()
    if _forget(recording.job, State.CANCELLED):
        queue_audio(recording)
    if _forget(recording.video_job, State.CANCELLED, State.FAILED):
        queue_video(recording)


def _forget(job: Job | None, *states: State) -> bool:
    """Delete the job if it is in one of these states. Of two callers at once, one is told that it did."""
    return job is not None and Job.objects.filter(pk=job.pk, state__in=states).delete()[0] > 0
