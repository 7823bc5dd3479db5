from django.db.models import F, QuerySet

from apps.accounts.models import User
from apps.humming.corpus.models import Contribution, Volunteer
from apps.humming.models import Search
from apps.library.models import Piece


def has_agreed(user: User) -> bool:
    return Volunteer.objects.filter(user=user).exists()


def teachable_searches() -> QuerySet[Search]:
    """Confirmed hums whose owners have agreed, and which have not been learned from yet."""
    hums = Search.objects.filter(recording__isnull=False, recording__removed_at=None)
    return hums.filter(owner__volunteer__isnull=False, confirmed__isnull=False, contribution__isnull=True)


def valid_contributions() -> QuerySet[Contribution]:
    return Contribution.objects.filter(melody_key=F("piece__melody_key"))


def singers_of(piece: Piece) -> int:
    return valid_contributions().filter(piece=piece).values("volunteer").distinct().count()
