from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from apps.core.errors import ApiError
from apps.studies.models.surveys import RoundKind, Survey, SurveyRound
from apps.studies.surveys.results import results_of

MIN_FACTORS, MAX_FACTORS = 2, 30  # A rubric has 30 criteria at most.
MAX_GROUPS = 10
MAX_ANSWERS = 1000
"""To a round. Anyone with the link can answer, so something must bound what they can store."""
SCALES = {RoundKind.SELECTION.value: range(2), RoundKind.WEIGHTING.value: range(1, 6)}


@transaction.atomic
def change_survey(survey: Survey, **changes: Any) -> None:
    survey = _locked(survey)
    asked = {"factors": survey.rounds.all(), "groups": survey.rounds.filter(kind=RoundKind.WEIGHTING)}
    if any(name in changes and changes[name] != getattr(survey, name) and asked[name].exists() for name in asked):
        raise ApiError("survey_in_use", "The factors and groups cannot change once a round has asked about them.", 409)
    Survey.objects.filter(pk=survey.pk).update(**changes)


@transaction.atomic
def start_round(survey: Survey, *, kind: str, dropped: list[str]) -> SurveyRound:
    """Weighting ends the selection, and asks about what it kept. With no selection, it asks about every factor."""
    survey = _locked(survey)
    if survey.rounds.filter(kind__in=[kind, RoundKind.WEIGHTING]).exists():
        raise ApiError("survey_round_started", "This round, or a later one, has already begun.", 409)
    selection = survey.rounds.first()
    factors = [name for name in (results_of(selection).kept if selection else survey.factors) if name not in dropped]
    if len(factors) < MIN_FACTORS:
        raise ApiError("survey_too_few_factors", "A round needs at least two factors.")
    survey.rounds.update(open=False)
    return survey.rounds.create(kind=kind, factors=factors)


@transaction.atomic
def set_open(round_: SurveyRound, *, is_open: bool) -> None:
    _check_latest(round_)
    SurveyRound.objects.filter(pk=round_.pk).update(open=is_open)


@transaction.atomic
def delete_round(round_: SurveyRound) -> None:
    _check_latest(round_)
    round_.delete()


@transaction.atomic
def answer(round_: SurveyRound, *, respondent: UUID, group: str, values: list[int]) -> None:
    """A respondent's second answer replaces their first."""
    _locked(round_.survey)
    if not SurveyRound.objects.filter(pk=round_.pk, open=True).exists():
        raise ApiError("survey_closed", "This round is closed and takes no more answers.", 409)
    if len(values) != len(round_.factors) or not set(values) <= set(SCALES[round_.kind]):
        raise ApiError("survey_answer_incomplete", "Give an answer on the scale for every factor.")
    if round_.kind == RoundKind.SELECTION and not any(values):
        raise ApiError("survey_nothing_chosen", "Choose at least one factor.")
    if group not in (round_.groups or [""]):
        raise ApiError("survey_group_unknown", "Choose one of the survey's groups.")
    if round_.answers.exclude(respondent=respondent).count() >= MAX_ANSWERS:
        message = f"This round already has {MAX_ANSWERS:,} answers, which is the most that it takes."
        raise ApiError("survey_full", message, 409, most=MAX_ANSWERS)
    round_.answers.update_or_create(respondent=respondent, defaults={"group": group, "values": values})


def _locked(survey: Survey) -> Survey:
    """Every change to a survey's rounds and answers waits here, so none can slip past a closing or the cap."""
    return get_object_or_404(Survey.objects.select_for_update(), pk=survey.pk)


def _check_latest(round_: SurveyRound) -> None:
    if _locked(round_.survey).rounds.filter(pk__gt=round_.pk).exists():
        raise ApiError("survey_round_settled", "The weighting round rests on this one, so it has to stay.", 409)
