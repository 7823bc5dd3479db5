"""What studies and surveys hold about a person."""

from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, erases_with, exports, keeps
from apps.exercises.feedback import subjects_withheld_from
from apps.studies.experiments.services.consent import forget
from apps.studies.models.experiments import Allocation, Arm, Participant, Phase, Study
from apps.studies.models.surveys import Survey, SurveyAnswer, SurveyRound

erases(Survey, "owner")
erases(SurveyRound, "survey__owner")
erases(SurveyAnswer, "round__survey__owner")


@exports
def _surveys(user: User) -> Iterator[Item]:
    yield Table("surveys", Survey.objects.filter(owner=user).order_by("pk").values("title", "shared", "created_at"))


for model in (Study, Study.classrooms.through, Arm, Arm.classrooms.through, Arm.groups.through, Allocation):
    keeps(model, because="A study belongs to the school, and names no student.")


@erases_with(Participant)
def _leave_studies(user: User) -> None:
    for participant in Participant.objects.filter(student=user).order_by("study"):
        forget(participant)


@exports
def _studies(user: User) -> Iterator[Item]:
    """Scores wait for the study's end, like the feedback that they come from."""
    rows = Participant.objects.filter(student=user).select_related("study", "arm").order_by("study")
    withheld = subjects_withheld_from(user)

    def row(one: Participant) -> dict[str, object]:
        shown = one.study.phase == Phase.ENDED and not withheld
        consent = {name: getattr(one, name) for name in ("consent", "guardian", "consented_at", "left_at", "pseudonym")}
        scores = {"pre": one.pre if shown else None, "post": one.post if shown else None}
        return {"title": one.study.title, **consent, "group": one.arm, **scores}

    yield Table("studies", map(row, rows))
