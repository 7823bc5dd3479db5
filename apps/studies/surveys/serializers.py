from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.classrooms.serializers import AddressSerializer
from apps.studies.models.surveys import RoundKind, Survey, SurveyRound
from apps.studies.surveys.results import RoundResults, results_of
from apps.studies.surveys.services import MAX_ANSWERS, MAX_FACTORS, MAX_GROUPS, MIN_FACTORS
from mused_engine.errors import InputError


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=200), **options)


class SurveyRoundSerializer(serializers.ModelSerializer[SurveyRound]):
    factors = _names(read_only=True)
    address = serializers.SerializerMethodField()
    most_answers = serializers.SerializerMethodField()
    results = serializers.SerializerMethodField()

    class Meta:
        model = SurveyRound
        fields = read_only_fields = ["id", "kind", "open", "factors", "address", "most_answers", "results"]

    @extend_schema_field(AddressSerializer)
    def get_address(self, round_: SurveyRound) -> dict[str, str]:
        return AddressSerializer().to_representation(f"/survey/{round_.token}")

    def get_most_answers(self, round_: SurveyRound) -> int:
        return MAX_ANSWERS

    @extend_schema_field(RoundResults)  # type: ignore[arg-type]
    def get_results(self, round_: SurveyRound) -> RoundResults:
        return results_of(round_)


class SurveySerializer(serializers.ModelSerializer[Survey]):
    introduction = serializers.CharField(max_length=2000, allow_blank=True, default="")
    factors = _names()
    groups = _names(default=list, help_text="The kinds of respondent in the weighting round, if it matters.")
    rounds = SurveyRoundSerializer(many=True, read_only=True)

    class Meta:
        model = Survey
        fields = ["id", "title", "introduction", "factors", "groups", "shared", "rounds"]

    def validate_factors(self, names: list[str]) -> list[str]:
        if not MIN_FACTORS <= len(names) <= MAX_FACTORS:
            message = f"A survey has from {MIN_FACTORS} to {MAX_FACTORS} factors."
            raise InputError("survey_factor_count", message, fewest=MIN_FACTORS, most=MAX_FACTORS)
        return _distinct(names)

    def validate_groups(self, names: list[str]) -> list[str]:
        if len(names) > MAX_GROUPS:
            raise InputError("survey_group_count", f"A survey has {MAX_GROUPS} groups at most.", most=MAX_GROUPS)
        return _distinct(names)


def _distinct(names: list[str]) -> list[str]:
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError("survey_name_repeated", f"“{repeated}” is listed twice.", name=repeated)
    return names


class SurveyCardSerializer(serializers.ModelSerializer[Survey]):
    open_round = serializers.ChoiceField(RoundKind.choices, read_only=True, allow_null=True)
    answers = serializers.IntegerField(read_only=True, help_text="In all its rounds.")

    class Meta:
        model = Survey
        fields = read_only_fields = ["id", "title", "created_at", "open_round", "answers"]


class NewSurveyRoundSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(RoundKind.choices)
    dropped = _names(default=list, max_length=MAX_FACTORS, help_text="Factors to leave out, though they were kept.")


class RoundStateSerializer(serializers.Serializer[Any]):
    open = serializers.BooleanField()


class QuestionnaireSerializer(serializers.ModelSerializer[SurveyRound]):
    title = serializers.CharField(source="survey.title", read_only=True)
    introduction = serializers.CharField(source="survey.introduction", read_only=True)
    factors = _names(read_only=True)
    groups = _names(read_only=True)

    class Meta:
        model = SurveyRound
        fields = read_only_fields = ["title", "introduction", "kind", "open", "factors", "groups"]


class SurveyAnswerSerializer(serializers.Serializer[Any]):
    respondent = serializers.UUIDField(help_text="Make one up, and send it again to change the answer.")
    group = serializers.CharField(max_length=200, allow_blank=True, default="")
    values = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=MAX_FACTORS,
        help_text="For each factor: 1 or 0 for chosen or not, or its weight from 1 to 5.",
    )


class SurveyExportSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(["results", "answers"], default="results")
    language = serializers.ChoiceField(["en", "zh"], default="en")
