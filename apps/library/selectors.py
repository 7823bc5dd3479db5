from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol, TypeVar
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from apps.accounts.models import User
from apps.core.grants import Grants
from apps.library.models import Import, Piece, Revision, Version
from apps.library.text_search import folded
from mused_engine.score.melody import Melody

T = TypeVar("T")

version_grants = Grants(lambda user: Q(piece__shared=True) | Q(piece__owner=user))


def pieces_visible_to(user: User | None) -> QuerySet[Piece]:
    """With no user, as on the command line, only what the whole school sees."""
    return Piece.objects.filter(Q(shared=True) | Q(owner=user) if user else Q(shared=True))


def versions_visible_to(user: User) -> QuerySet[Version]:
    return Version.objects.filter(version_grants.to(user))


class Owned(Protocol):
    """A piece, or something that is shared like one. With no owner it is the school's."""

    @property
    def owner_id(self) -> int | None: ...


def may_change(user: User, thing: Owned) -> bool:
    return user.is_administrator or (user.teaches and thing.owner_id in (None, user.pk))


def matching(pieces: QuerySet[Piece], text: str) -> QuerySet[Piece]:
    return pieces.filter(*(Q(search_text__contains=word) for word in folded(text).split()))


def values_in_use(pieces: QuerySet[Piece], fields: Sequence[str]) -> dict[str, list[str]]:
    rows = list(pieces.values_list(*fields).distinct())
    return {field: sorted({row[column] for row in rows} - {""}) for column, field in enumerate(fields)}


def imports_visible_to(user: User) -> QuerySet[Import]:
    return Import.objects.filter(job__owner=user).select_related("job")


def latest_versions(pieces: QuerySet[Piece]) -> QuerySet[Version]:
    return Version.objects.filter(piece__in=pieces, number=F("piece__version"))


def digests_by_slug(slugs: Iterable[str], *, user: User | None) -> dict[str, set[str]]:
    digests: dict[str, set[str]] = defaultdict(set)
    for batch in _batches(slugs):
        for slug, digest in pieces_visible_to(user).filter(slug__in=batch).values_list("slug", "versions__digest"):
            digests[slug].add(digest)
    return digests


def melody_keys(pieces: QuerySet[Piece]) -> set[int]:
    return set(pieces.values_list("melody_key", flat=True))


def melody_keys_hidden_from(user: User | None) -> set[int]:
    visible_copy = pieces_visible_to(user).filter(melody_key=OuterRef("melody_key"))
    return melody_keys(Piece.objects.filter(~Exists(visible_copy), shared=False))


def melodies_by_key(keys: Iterable[int]) -> dict[int, Melody]:
    return {
        key: Melody.from_bytes(data)
        for batch in _batches(keys)
        for key, data in latest_versions(Piece.objects.filter(melody_key__in=batch)).values_list(
            "piece__melody_key", "melody_bytes"
        )
    }


def owners_of_private_pieces() -> set[int]:
    return set(Piece.objects.filter(shared=False, owner__isnull=False).values_list("owner", flat=True).distinct())


def revision() -> UUID:
    """Whatever was worked out from the pieces stays right for as long as this stays the same."""
    return Revision.objects.get_or_create(pk=1)[0].token


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    """Few enough for one SQL statement's parameters."""
    remaining = iter(values)
    while batch := list(islice(remaining, 900)):
        yield batch
