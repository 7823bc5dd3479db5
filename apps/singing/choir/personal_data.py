from collections.abc import Iterator

from django.db.models import F

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, exports
from apps.singing.choir.models import Mix, MixedTake, Placement, Stem, VocalRange

erases(Placement, "enrolment__student")
erases(VocalRange, "student")
erases(MixedTake, "take__student")
erases(Stem, "mix__takes__student")
erases(Mix, "takes__student")


@exports
def _voice(user: User) -> Iterator[Item]:
    """A mix is not exported, since it holds the classmates' voices too."""
    placements = Placement.objects.filter(enrolment__student=user).order_by("pk")
    yield Table("voice-parts", placements.values("voice", class_name=F("enrolment__classroom__name")))
    yield Table("vocal-range", VocalRange.objects.filter(student=user).values("lowest", "highest", "found_at"))
