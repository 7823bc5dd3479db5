from django.db.models import Prefetch, QuerySet

from apps.accounts.models import User
from apps.humming.models import Match, Search
from apps.library.selectors import pieces_visible_to


def searches_visible_to(user: User) -> QuerySet[Search]:
    return Search.objects.filter(owner=user).select_related("job", "recording").order_by("-created_at")


def with_matches(searches: QuerySet[Search], user: User, *, drawable: bool) -> QuerySet[Search]:
    """A piece may have become private since a search found it, so the rule is applied each time it is read."""
    pieces = pieces_visible_to(user)
    matches = Match.objects.filter(version__piece__in=pieces).select_related("version__piece").order_by("rank")
    matches = matches.defer("version__score_json", "version__jianpu", "version__piece__search_text")
    if not drawable:
        matches = matches.filter(rank=1).defer("contour", "version__melody_bytes")
    return searches.prefetch_related(Prefetch("matches", matches), Prefetch("confirmed", pieces))
