from collections.abc import Iterator
from pathlib import PurePath

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, StoredFile, Table, erases, exports
from apps.recordings.models import Chunk, Document, Recording, Upload

erases(Recording, "owner")
erases(Document, "owner")
erases(Upload, "owner")
erases(Chunk, "upload__owner")


@exports
def _files(user: User) -> Iterator[Item]:
    """Only playable copies go, since an original that a teacher filmed may say where the teacher was."""
    recordings = Recording.objects.filter(owner=user).order_by("created_at")
    yield Table("recordings", recordings.values("id", "created_at", "duration_s"))
    for recording in recordings:
        name = f"recordings/{recording.pk}"
        if recording.playable:
            yield StoredFile(f"{name}.m4a", recording.playable)
        if recording.video:
            yield StoredFile(f"{name}.mp4", recording.video)
    documents = Document.objects.filter(owner=user).order_by("created_at")
    yield Table("documents", documents.values("id", "name", "created_at"))
    for document in documents:
        yield StoredFile(f"documents/{document.pk}{PurePath(document.name).suffix}", document.file)
