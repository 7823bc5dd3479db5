from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Job, Lane, State
from apps.recordings.models import Recording
from apps.recordings.quota import lock_storage_of, over_quota
from apps.recordings.signals import recording_measured

CONVERT_AUDIO = JobKind("convert_audio", Lane.QUICK, priority=6)  # after the assessment that a student is waiting for
CONVERT_VIDEO = JobKind("convert_video", Lane.SLOW, priority=6)


@contextmanager
def new_recording(upload: "File[bytes]", *, owner: User) -> Iterator[Recording]:
    """Store an upload before any transaction opens. The block saves the row; if it fails, the file goes too."""
    recording = Recording(owner=owner, size_bytes=upload.size)
    recording.original.save(f"recordings/{recording.pk}", upload, save=False)
    try:
        yield recording
    except BaseException:
        recording.original.delete(save=False)
        raise


def record_once(
    upload: "File[bytes]", create: Callable[[Recording], None], *, owner: User, made: QuerySet[Any]
) -> None:
    """`create` makes a row under an id that the sender chose. `made` finds it, so that a retry changes nothing."""
    try:
        with new_recording(upload, owner=owner) as recording, transaction.atomic():
            lock_storage_of(owner)
            recording.save()
            create(recording)
            if refusal := over_quota(owner):
                raise refusal
    except IntegrityError as error:
        if not made.exists():
            raise ApiError("upload_id_taken", "That id is in use. Send the recording with a new one.", 409) from error


def keep_playable_copy(recording: Recording, copy: bytes, *, content_type: str, duration_s: float) -> None:
    recording.playable.save(f"recordings/{recording.pk}-playable", ContentFile(copy), save=False)
    recording.content_type, recording.duration_s = content_type, duration_s
    recording.size_bytes += len(copy)
    recording.save(update_fields=["playable", "content_type", "duration_s", "size_bytes"])
    recording_measured.send(Recording, recording_id=recording.pk)


def queue_audio(recording: Recording) -> None:
    job = jobs.enqueue(CONVERT_AUDIO, owner=recording.owner, recording_id=recording.pk)
    Recording.objects.filter(pk=recording.pk).update(job=job)


def queue_video(recording: Recording) -> None:
    job = jobs.enqueue(CONVERT_VIDEO, owner=recording.owner, recording_id=recording.pk)
    Recording.objects.filter(pk=recording.pk).update(video_job=job)


@transaction.atomic
def convert_again(recording: Recording) -> None:
    """Take up a conversion that was cancelled, or a video's that failed. Unreadable sound stays unreadable."""
    if _forget(recording.job, State.CANCELLED):
        queue_audio(recording)
    if _forget(recording.video_job, State.CANCELLED, State.FAILED):
        queue_video(recording)


def _forget(job: Job | None, *states: State) -> bool:
    """Delete the job if it is in one of these states. Of two callers at once, one is told that it did."""
    return job is not None and Job.objects.filter(pk=job.pk, state__in=states).delete()[0] > 0
