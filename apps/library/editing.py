"""Writing pieces as jianpu text. An edit is a new version; the old ones stay for whatever was set on them."""

from itertools import chain, count

from django.db import transaction
from django.utils.text import slugify

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.library.drafts import score_draft
from apps.library.models import Piece, Version
from apps.library.selectors import pieces_visible_to
from apps.library.services import lock_library
from apps.library.signals import pieces_changed
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.reading import Reading

SLUG_FROM_TITLE_LENGTH = 60


def create_piece(jianpu: str, *, owner: User, shared: bool) -> Piece:
    return add_piece(read_jianpu_score(jianpu), owner=owner, shared=shared)


def add_piece(reading: Reading, *, owner: User, shared: bool) -> Piece:
    draft = score_draft(reading, slug=slugify(reading.score.title, True)[:SLUG_FROM_TITLE_LENGTH] or "untitled")
    with transaction.atomic():
        lock_library()
        piece = Piece.objects.create(
            slug=_free_slug(draft.slug, owner), owner=owner, shared=shared, **draft.piece_fields
        )
        piece.versions.create(author=owner, **draft.version_fields)
        pieces_changed.send(Piece)
    return piece


def edit_piece(piece: Piece, jianpu: str, *, based_on: int, author: User) -> Piece:
    return add_version(piece, read_jianpu_score(jianpu), based_on=based_on, author=author)


def add_version(piece: Piece, reading: Reading, *, based_on: int, author: User) -> Piece:
    draft = score_draft(reading, slug=piece.slug)
    same = {name: draft.version_fields[name] for name in ("jianpu", "digest")}
    with transaction.atomic():
        lock_library()
        piece = Piece.objects.get(pk=piece.pk)
        if Version.objects.filter(piece=piece, number=piece.version, **same).exists():
            return piece  # Nothing changed, or this is a retry.
        if based_on != piece.version:
            message = f"Someone saved version {piece.version} while you were editing."
            raise ApiError("piece_changed", message, 409, version=piece.version)
        piece.version += 1
        for field, value in draft.piece_fields.items():
            setattr(piece, field, value)
        piece.save()
        piece.versions.create(number=piece.version, author=author, **draft.version_fields)
        pieces_changed.send(Piece)
    return piece


@transaction.atomic
def set_shared(piece: Piece, *, shared: bool) -> Piece:
    if shared != piece.shared:
        lock_library()
        piece.slug, piece.shared = _free_slug(piece.slug, piece.owner, besides=piece.pk), shared
        piece.save(update_fields=["slug", "shared"])
        pieces_changed.send(Piece)
    return piece


def _free_slug(wanted: str, user: User | None, *, besides: int = 0) -> str:
    rivals = pieces_visible_to(user).filter(slug__startswith=wanted).exclude(pk=besides)
    taken = set(rivals.values_list("slug", flat=True))
    return next(slug for slug in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if slug not in taken)
