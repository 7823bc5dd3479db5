from collections.abc import Iterator

from django.db.models import F

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Record, erases, exports
from apps.humming.corpus.models import Contribution, Volunteer

erases(Volunteer, "user")
erases(Contribution, "volunteer")


@exports
def _share(user: User) -> Iterator[Item]:
    for volunteer in Volunteer.objects.filter(user=user):
        hums = volunteer.contribution_set.order_by("pk").values("search", "votes", title=F("piece__title"))
        yield Record("search-training", {"agreed_at": volunteer.agreed_at, "hums": list(hums)})
