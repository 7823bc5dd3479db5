from collections.abc import Iterator

from django.db.models import F

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Record, erases, exports
from apps.exercises.feedback import sees_automatic_feedback
from apps.humming.corpus.models import Contribution, Volunteer

erases(Volunteer, "user")
erases(Contribution, "volunteer")


@exports
def _share(user: User) -> Iterator[Item]:
    for volunteer in Volunteer.objects.filter(user=user):
        # Votes say which notes were sung wrong, which is feedback on singing.
        fields = ["search", "votes"] if sees_automatic_feedback(user, "singing") else ["search"]
        hums = volunteer.contribution_set.order_by("pk").values(*fields, title=F("piece__title"))
        yield Record("search-training", {"agreed_at": volunteer.agreed_at, "hums": list(hums)})
