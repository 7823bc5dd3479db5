from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from apps.accounts.models import User
from apps.humming.models import Match, Search
from apps.library.selectors import pieces_visible_to


def searches_visible_to(user: User) -> QuerySet[Search]:
    return Search.objects.filter(owner=user).select_related("job", "recording").order_by("-created_at")


def matches_visible_to(user: User) -> QuerySet[Match]:
    """A piece may have become private since a search found it, so the rule is applied each time it is read."""
    visible = Exists(pieces_visible_to(user).filter(pk=OuterRef("version__piece")))
    matches = Match.objects.filter(visible, search__owner=user)
    return matches.select_related("version__piece").order_by("rank")


def with_matches(searches: QuerySet[Search], user: User, *, drawable: bool) -> QuerySet[Search]:
    matches = matches_visible_to(user)
    matches = matches.defer("version__score_json", "version__jianpu", "version__piece__search_text")
    if not drawable:
        matches = matches.filter(rank=1).defer("contour", "version__melody_bytes")
    return searches.prefetch_related(Prefetch("matches", matches), Prefetch("confirmed", pieces_visible_to(user)))
