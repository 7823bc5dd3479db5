from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import File
from django.core.files.base import ContentFile

from apps.accounts.models import User
from apps.recordings.models import Recording


@contextmanager
def new_recording(upload: "File[bytes]", *, owner: User) -> Iterator[Recording]:
    """Store an upload before any transaction opens. The block saves the row; if it fails, the file goes too."""
    recording = Recording(owner=owner)
    recording.original.save(f"recordings/{recording.pk}", upload, save=False)
    try:
        yield recording
    except BaseException:
        recording.original.delete(save=False)
        raise


def keep_playable_copy(recording: Recording, copy: bytes, *, content_type: str, duration_s: float) -> None:
    recording.playable.save(f"recordings/{recording.pk}-playable", ContentFile(copy), save=False)
    recording.content_type, recording.duration_s = content_type, duration_s
    recording.save(update_fields=["playable", "content_type", "duration_s"])
