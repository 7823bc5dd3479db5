from collections.abc import Iterator
from contextlib import suppress

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, erases_with, exports, keeps
from apps.core.errors import ApiError
from apps.library.models import Import, Piece, Version, WaitingFile
from apps.library.services import delete_pieces

keeps(Version, because="It goes with its piece, or stays in it with no author.")
erases(Import, "job__owner")
erases(WaitingFile, "batch__job__owner")


@erases_with(Piece)
def _erase_private_pieces(user: User) -> None:
    """A piece that was shared with the school, or set as work for others, stays with no owner."""
    for piece in Piece.objects.filter(owner=user, shared=False).values_list("pk", flat=True):
        with suppress(ApiError):
            delete_pieces(Piece.objects.filter(pk=piece))


@exports
def _pieces(user: User) -> Iterator[Item]:
    yield Table("pieces", Piece.objects.filter(owner=user).order_by("pk").values("title", "shared", "created_at"))
    typed = Version.objects.filter(author=user).exclude(jianpu="").order_by("pk")
    yield Table("typed-scores", typed.values("piece__title", "number", "created_at", "jianpu"))
