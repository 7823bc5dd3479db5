"""What studies and surveys hold about a person."""

from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, exports
from apps.studies.models.surveys import Survey, SurveyAnswer, SurveyRound

erases(Survey, "owner")
erases(SurveyRound, "survey__owner")
erases(SurveyAnswer, "round__survey__owner")


@exports
def _surveys(user: User) -> Iterator[Item]:
    yield Table("surveys", Survey.objects.filter(owner=user).order_by("pk").values("title", "shared", "created_at"))
