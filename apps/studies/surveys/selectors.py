from django.db.models import Q, QuerySet

from apps.accounts.models import User
from apps.studies.models.surveys import RoundKind, Survey, SurveyRound


def surveys_managed_by(user: User) -> QuerySet[Survey]:
    return Survey.objects.all() if user.is_administrator else Survey.objects.filter(owner=user)


def rounds_managed_by(user: User) -> QuerySet[SurveyRound]:
    return SurveyRound.objects.filter(survey__in=surveys_managed_by(user)).select_related("survey")


def weightings_usable_by(user: User) -> QuerySet[SurveyRound]:
    """Closed ones only, so that two teachers who pick a rubric get the same."""
    allowed = Q(survey__shared=True) | Q(survey__in=surveys_managed_by(user))
    rounds = SurveyRound.objects.filter(allowed, kind=RoundKind.WEIGHTING, open=False)
    return rounds.select_related("survey").prefetch_related("answers").order_by("-pk")
