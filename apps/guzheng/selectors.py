from operator import itemgetter
from uuid import UUID

from django.db.models import QuerySet

from apps.accounts.models import User
from apps.guzheng.models import FingeringDraft, Retraining, SavedFingering
from apps.library.models import Piece, Version
from apps.library.selectors import pieces_visible_to


def drafts_visible_to(user: User) -> QuerySet[FingeringDraft]:
    return FingeringDraft.objects.filter(owner=user, piece__in=pieces_visible_to(user))


def last_saved(piece: Piece) -> SavedFingering | None:
    return SavedFingering.objects.filter(version__piece=piece).order_by("version__number").last()


def tuning_saved_with(version: Version | None) -> str | None:
    """The one that a teacher chose in the editor, for which the version's signs were worked out."""
    return SavedFingering.objects.filter(version=version, instrument="guzheng").values_list("key", flat=True).first()


def usual_instrument(piece: Piece, user: User) -> str:
    if draft := drafts_visible_to(user).filter(piece=piece).order_by("updated_at").last():
        return draft.instrument
    return "piano" if piece.scoring == "piano" else "guzheng"


def model_in_use(instrument: str) -> Retraining | None:
    """None while the school uses the model that MusEd ships."""
    return Retraining.objects.filter(instrument=instrument, in_use=True).first()


def _corrections(instrument: str) -> dict[UUID, int]:
    """The most corrected draft of each tune. With copies too, a model would be validated on what it had learned."""
    drafts = FingeringDraft.objects.filter(instrument=instrument).exclude(locks={}).order_by("updated_at")
    rows = drafts.values_list("piece__melody_key", "pk", "locks")
    counted = [(tune, pk, sum(map(bool, locks.values()))) for tune, pk, locks in rows]
    return dict({tune: (pk, count) for tune, pk, count in sorted(counted, key=itemgetter(2))}.values())


def count_corrections(instrument: str) -> int:
    return sum(_corrections(instrument).values())


def corrected_drafts(instrument: str) -> QuerySet[FingeringDraft]:
    drafts = FingeringDraft.objects.filter(pk__in=list(_corrections(instrument)))
    return drafts.select_related("version__piece").defer("result").order_by("piece")
