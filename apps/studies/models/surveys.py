import secrets

from django.db import models

from apps.accounts.models import User


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Survey(models.Model):
    """Any of its texts may be given in both languages, as `Rhythm | 节奏`. The page shows the reader's half."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="surveys")
    title = models.CharField(max_length=200)
    introduction = models.TextField(blank=True)
    factors = models.JSONField()  # their names
    groups = models.JSONField()  # the names of the weighting round's kinds of respondent
    shared = models.BooleanField(default=False)  # Every teacher may use its weights as a rubric.
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class RoundKind(models.TextChoices):
    SELECTION = "selection"
    WEIGHTING = "weighting"


class SurveyRound(models.Model):
    survey = models.ForeignKey(Survey, models.CASCADE, related_name="rounds")
    kind = models.CharField(max_length=10, choices=RoundKind)
    factors = models.JSONField()  # the names of those that it asks about
    token = models.CharField(max_length=32, unique=True, default=new_token)
    open = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["survey", "kind"], name="one_round_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.survey}: {self.kind}"

    @property
    def groups(self) -> list[str]:
        """The experts who select are one panel."""
        return self.survey.groups if self.kind == RoundKind.WEIGHTING else []


class SurveyAnswer(models.Model):
    """Anonymous: it has no account, address or time."""

    round = models.ForeignKey(SurveyRound, models.CASCADE, related_name="answers")
    respondent = models.UUIDField()  # made up by their browser
    group = models.CharField(max_length=200, blank=True)
    values = models.JSONField()  # for each of the round's factors: 0 or 1 in selection, 1 to 5 in weighting

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["round", "respondent"], name="one_answer_from_a_respondent")]

    def __str__(self) -> str:
        return f"{self.round}: {self.values}"
