from collections.abc import Sequence
from typing import Any, Literal
from uuid import uuid4

import msgspec
from django.core.files import File
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, QuerySet
from django.dispatch import receiver

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.jobs import services as jobs
from apps.jobs.files import new_files
from apps.jobs.kinds import JobKind
from apps.jobs.models import Job, Lane, State
from apps.jobs.signals import job_ended
from apps.library.drafts import Draft, ReadFile
from apps.library.models import Import, Piece, Revision, Version, WaitingFile
from apps.library.selectors import digests_by_slug
from apps.library.signals import pieces_changed
from mused_engine.errors import InputError, Notice

IMPORT_FILES = JobKind("import_files", Lane.SLOW)


class FileReport(msgspec.Struct):
    file: str
    status: Literal["ok", "error"]
    added: int
    skipped: int
    piece: int | None  # the new piece, when the file held exactly one
    warnings: tuple[Notice, ...]
    error: Notice | None


def add_file(file: ReadFile, *, owner: User | None = None, shared: bool = True, collection: str = "") -> FileReport:
    """Add all of a file's new pieces, or none of them."""
    error = file.error
    if error is None:
        try:
            added = _add_drafts(file.drafts, owner=owner, shared=shared, collection=collection)
        except InputError as refusal:
            error = refusal.notice
        else:
            piece = added[0].pk if len(added) == 1 else None
            return FileReport(file.name, "ok", len(added), len(file.drafts) - len(added), piece, file.warnings, None)
    return FileReport(file.name, "error", 0, 0, None, (), error)


def _add_drafts(drafts: Sequence[Draft], *, owner: User | None, shared: bool, collection: str) -> list[Piece]:
    try:
        with transaction.atomic():
            lock_library()
            new = _without_known(drafts, owner)
            pieces = Piece.objects.bulk_create(
                Piece(slug=draft.slug, owner=owner, shared=shared, collection=collection, **draft.piece_fields)
                for draft in new
            )
            Version.objects.bulk_create(
                Version(piece_id=piece.pk, author=owner, **draft.version_fields)
                for piece, draft in zip(pieces, new, strict=True)
            )
            if pieces:
                pieces_changed.send(Piece)
    except IntegrityError as error:
        raise InputError("import_clash", "Someone else added a piece with this id just now. Try again.") from error
    return pieces


def _without_known(drafts: Sequence[Draft], owner: User | None) -> list[Draft]:
    known = digests_by_slug((draft.slug for draft in drafts), user=owner)
    new = []
    for draft in drafts:
        digest = draft.version_fields["digest"]
        if draft.slug not in known:
            known[draft.slug] = {digest}
            new.append(draft)
        elif digest not in known[draft.slug]:
            message = f'A different piece already has the id "{draft.slug}". Give this one another name.'
            raise InputError("id_taken", message, id=draft.slug)
    return new


@transaction.atomic
def delete_pieces(pieces: QuerySet[Piece]) -> None:
    lock_library()
    try:
        pieces.delete()
    except ProtectedError as error:
        raise ApiError("piece_in_use", "Work has been set on this music, so it has to stay.", 409) from error
    pieces_changed.send(Piece)


def start_import(uploads: Sequence["File[bytes]"], *, owner: User, shared: bool) -> Import:
    batch = Import()
    with new_files(f"imports/{batch.pk}", *uploads) as names:
        batch.job = jobs.enqueue(IMPORT_FILES, owner=owner, import_id=batch.pk, shared=shared)
        batch.save()
        WaitingFile.objects.bulk_create(
            WaitingFile(batch=batch, name=upload.name or "", file=name)
            for upload, name in zip(uploads, names, strict=True)
        )
    return batch


def lock_library() -> None:
    """Every change to pieces writes the revision. One that took a piece or an id first could deadlock with another."""
    Revision.objects.select_for_update().get_or_create(pk=1)


@receiver(pieces_changed)
def start_revision(**_: Any) -> None:
    Revision.objects.update_or_create(pk=1, defaults={"token": uuid4()})


@receiver(job_ended)
def discard_waiting_files(job: Job, **_: Any) -> None:
    """Those of a failed import wait for an administrator's retry."""
    if job.kind == IMPORT_FILES.name:
        WaitingFile.objects.filter(batch__job=job).exclude(batch__job__state=State.FAILED).delete()
