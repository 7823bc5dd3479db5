"""Taking in a file chunk by chunk. Any step may be repeated, even twice at once, and changes nothing."""

import io
import threading
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from apps.accounts.models import User
from apps.core.body_limit import too_large
from apps.core.errors import ApiError
from apps.core.limits import LIMITS, MB
from apps.recordings.models import Document, Purpose, Recording, Upload
from apps.recordings.quota import lock_storage_of, over_quota
from apps.recordings.selectors import document_grants, recording_grants
from apps.recordings.services import queue_audio
from apps.recordings.storing import joined, store
from mused_engine.documents import clean_document
from mused_engine.errors import InputError

MAX_BYTES = {
    Purpose.RECORDING: LIMITS.recording_bytes,
    Purpose.LESSON: LIMITS.lesson_bytes,
    Purpose.DOCUMENT: LIMITS.document_bytes,
}

MAX_CHUNK_BYTES = 8 * MB
MIN_CHUNK_BYTES = MB // 8
"""For all but the last chunk, which bounds the number of files that one upload can make."""

MAX_OPEN_UPLOADS = 8
IDLE = timedelta(hours=1)
"""An upload untouched for this long gives way to a new one, so that forgotten ones cannot shut their owner out."""

_one_photo_at_a_time = threading.Lock()  # The largest takes most of a gigabyte to decode.


@dataclass(frozen=True)
class Receipt:
    """How far an upload has come. `received_bytes` is null once it has become a recording or a document."""

    received_bytes: int | None = None
    recording: Recording | None = None
    document: Document | None = None


def receipt_for(upload_id: UUID | str, user: User) -> Receipt | None:
    if upload := Upload.objects.filter(pk=upload_id, owner=user).first():
        return Receipt(upload.received_bytes)
    # Not by owner: a take that a teacher uploads becomes the student's, and the teacher's page may yet retry.
    if recording := recording_grants.find(Recording.objects.all(), user, upload_id):
        return Receipt(recording=recording)
    document = document_grants.find(Document.objects.all(), user, upload_id)
    return Receipt(document=document) if document else None


def receive(declared: Upload, chunk: bytes, *, offset: int) -> Receipt:
    """Keep the chunk if it is the next one, and finish the upload if it is whole. `declared` is not yet saved."""
    _check_sizes(declared, offset, len(chunk))
    if upload := _open(declared):
        if len(chunk) == upload.size_bytes:
            _finish(upload, io.BytesIO(chunk))
        else:
            if chunk and offset == upload.received_bytes:
                store(f"uploads/{upload.pk}", io.BytesIO(chunk), claim=partial(_append, upload, len(chunk)))
            if upload.received_bytes == upload.size_bytes:
                _finish(upload, joined(upload.chunks.order_by("offset").values_list("file", flat=True)))
    receipt = receipt_for(declared.pk, declared.owner) or Receipt(0)  # It was given up meanwhile, and starts again.
    if receipt.recording if declared.purpose == Purpose.DOCUMENT else receipt.document:
        raise _id_taken()
    return receipt


@transaction.atomic
def give_up(upload: Upload) -> bool:
    """Delete an upload with its chunks, and say whether it was still there."""
    lock_storage_of(upload.owner)
    return bool(Upload.objects.filter(pk=upload.pk, owner=upload.owner).delete()[0])


def _check_sizes(declared: Upload, offset: int, chunk_bytes: int) -> None:
    if declared.size_bytes > (limit_bytes := MAX_BYTES[Purpose(declared.purpose)]):
        raise too_large(limit_bytes)
    if not declared.size_bytes:
        raise ApiError("upload_empty", "This file is empty.")
    if chunk_bytes > MAX_CHUNK_BYTES:
        raise too_large(MAX_CHUNK_BYTES)
    left_bytes = declared.size_bytes - offset
    if chunk_bytes > left_bytes or 0 < chunk_bytes < min(left_bytes, MIN_CHUNK_BYTES):
        raise ApiError(
            "upload_bad_chunk",
            f"A chunk must end within the file and, unless it is the last, hold {MIN_CHUNK_BYTES} bytes or more.",
            min_bytes=MIN_CHUNK_BYTES,
        )


@transaction.atomic
def _open(declared: Upload) -> Upload | None:
    """The upload's row, made if this is its first request. None if it is already finished."""
    lock_storage_of(declared.owner)
    if any(model.objects.filter(pk=declared.pk).exists() for model in (Recording, Document)):
        if receipt_for(declared.pk, declared.owner):
            return None
        raise _id_taken()
    facts = {name: getattr(declared, name) for name in ("owner_id", "purpose", "name", "size_bytes")}
    upload, created = Upload.objects.get_or_create(pk=declared.pk, defaults=facts)
    if any(getattr(upload, name) != value for name, value in facts.items()):
        raise _id_taken()
    if created:
        _make_room(declared.owner)
    return upload


def _make_room(owner: User) -> None:
    idle = Upload.objects.filter(owner=owner, touched_at__lt=Now() - IDLE).order_by("touched_at")
    while refusal := _too_many(owner) or over_quota(owner):
        if not (stalest := idle.first()):
            raise refusal
        stalest.delete()


def _too_many(owner: User) -> ApiError | None:
    if Upload.objects.filter(owner=owner).count() <= MAX_OPEN_UPLOADS:
        return None
    return ApiError(
        "too_many_uploads",
        f"You have {MAX_OPEN_UPLOADS} uploads under way. Wait for one to finish, or cancel one.",
        429,
        uploads=MAX_OPEN_UPLOADS,
    )


def _append(upload: Upload, chunk_bytes: int, name: str) -> bool:
    lock_storage_of(upload.owner)
    offset = upload.received_bytes
    unmoved = Upload.objects.filter(pk=upload.pk, owner=upload.owner, received_bytes=offset)
    if not unmoved.update(received_bytes=offset + chunk_bytes, touched_at=Now()):
        return False
    upload.chunks.create(offset=offset, file=name)
    upload.received_bytes += chunk_bytes
    return True


def _finish(upload: Upload, content: IO[bytes]) -> None:
    try:
        if upload.purpose == Purpose.DOCUMENT:
            _become_document(upload, content)
        else:
            store(f"recordings/{upload.pk}", content, claim=partial(_become_recording, upload))
    except FileNotFoundError:  # Another request finished first and took the chunks away, or the storage lost one.
        give_up(upload)
    except InputError:
        if give_up(upload):
            raise


def _become_recording(upload: Upload, name: str) -> bool:
    if first := give_up(upload):
        recording = Recording.objects.create(
            pk=upload.pk, owner=upload.owner, original=name, size_bytes=upload.size_bytes
        )
        if upload.purpose == Purpose.RECORDING:
            queue_audio(recording)
    return first


def _become_document(upload: Upload, content: IO[bytes]) -> None:
    with _one_photo_at_a_time:
        clean = clean_document(content.read(), max_megapixels=LIMITS.photo_megapixels)
    # The suffix follows the content, so that a saved copy is never opened as a page or a program.
    title = PurePosixPath(upload.name).stem[:250] + clean.suffix

    def claim(name: str) -> object:
        return give_up(upload) and Document.objects.create(
            pk=upload.pk,
            owner=upload.owner,
            name=title,
            file=name,
            content_type=clean.content_type,
            size_bytes=len(clean.data),
        )

    store(f"documents/{upload.pk}", io.BytesIO(clean.data), claim=claim)


def _id_taken() -> ApiError:
    return ApiError("upload_id_taken", "That id is in use. Send the file with a new one.", 409)
