from collections.abc import Iterator

from django.db.models import F

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, exports
from apps.humming.models import Match, Search

erases(Search, "owner")
erases(Match, "search__owner")


@exports
def _searches(user: User) -> Iterator[Item]:
    searches = Search.objects.filter(owner=user).order_by("created_at")
    yield Table(
        "hums", searches.values("id", "created_at", "recording", "notes", "method", chosen=F("confirmed__title"))
    )
    matches = Match.objects.filter(search__owner=user).order_by("search__created_at", "rank")
    yield Table("hum-matches", matches.values("search", "rank", "score", "bar", title=F("version__piece__title")))
