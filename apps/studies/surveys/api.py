import msgspec
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from apps.accounts.permissions import Teaches, user_of
from apps.core.downloads import TABLE_SUFFIXES, download_table, file_path, returns_file
from apps.core.parsing import parse
from apps.studies.models.surveys import Survey, SurveyRound
from apps.studies.surveys import selectors, serializers, services, tables
from apps.studies.surveys.results import WeightedFactor, results_of
from apps.studies.surveys.template import DANCE_TEMPLATE, SurveyTemplate


class SurveyRubric(msgspec.Struct, frozen=True):
    survey: int
    title: str
    criteria: list[WeightedFactor]


class SurveyRubrics(msgspec.Struct, frozen=True):
    rubrics: list[SurveyRubric]


class Surveys(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet[Survey],
):
    """Your surveys or, for an administrator, the school's."""

    permission_classes = [Teaches]
    queryset = Survey.objects.none()

    def get_queryset(self) -> QuerySet[Survey]:
        surveys = selectors.surveys_managed_by(user_of(self.request))
        if self.action != "list":
            return surveys
        open_round = Max("rounds__kind", filter=Q(rounds__open=True))  # There is one at most.
        return surveys.annotate(answers=Count("rounds__answers"), open_round=open_round).order_by("-pk")

    def get_serializer_class(self) -> type[BaseSerializer[Survey]]:
        return serializers.SurveyCardSerializer if self.action == "list" else serializers.SurveySerializer

    def perform_create(self, serializer: BaseSerializer[Survey]) -> None:
        serializer.save(owner=user_of(self.request))

    @extend_schema(responses={204: None})
    def partial_update(self, request: Request, pk: str) -> Response:
        services.change_survey(self.get_object(), **parse(serializers.SurveySerializer, request.data, partial=True))
        return Response(status=204)

    @extend_schema(request=serializers.NewSurveyRoundSerializer, responses={201: serializers.SurveyRoundSerializer})
    @action(methods=["post"], detail=True)
    def rounds(self, request: Request, pk: str) -> Response:
        """Open a round. Weighting closes the selection for good, and asks about the factors that it kept."""
        round_ = services.start_round(self.get_object(), **parse(serializers.NewSurveyRoundSerializer, request.data))
        return Response(serializers.SurveyRoundSerializer(round_).data, 201)

    @extend_schema(responses=SurveyTemplate)
    @action(detail=False)
    def template(self, request: Request) -> Response:
        """Eleven factors of a dance performance, to start a survey from."""
        return Response(DANCE_TEMPLATE)

    @extend_schema(responses=SurveyRubrics)
    @action(detail=False)
    def rubrics(self, request: Request) -> Response:
        """The weights of finished surveys that are yours or shared, as an assignment's `rubric` takes them."""
        rubrics = [
            SurveyRubric(round_.survey_id, round_.survey.title, criteria)
            for round_ in selectors.weightings_usable_by(user_of(request))
            if (criteria := results_of(round_).rubric)
        ]
        return Response(SurveyRubrics(rubrics))


class SurveyRounds(mixins.DestroyModelMixin, viewsets.GenericViewSet[SurveyRound]):
    permission_classes = [Teaches]
    serializer_class = serializers.SurveyRoundSerializer
    queryset = SurveyRound.objects.none()

    def get_queryset(self) -> QuerySet[SurveyRound]:
        return selectors.rounds_managed_by(user_of(self.request))

    @extend_schema(request=serializers.RoundStateSerializer, responses={204: None})
    def update(self, request: Request, pk: str) -> Response:
        """Close the round, or open it again."""
        services.set_open(self.get_object(), is_open=parse(serializers.RoundStateSerializer, request.data)["open"])
        return Response(status=204)

    def perform_destroy(self, instance: SurveyRound) -> None:
        services.delete_round(instance)

    @returns_file(TABLE_SUFFIXES)
    @extend_schema(parameters=[serializers.SurveyExportSerializer])
    @action(detail=True, url_path=file_path(TABLE_SUFFIXES))
    def file(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        round_, asked = self.get_object(), parse(serializers.SurveyExportSerializer, request.query_params)
        make = tables.answers_table if asked["table"] == "answers" else tables.results_table
        title = f"{round_.survey.title[:55]} {round_.kind} {asked['table']}"
        return download_table(*make(round_, asked["language"]), title=title, suffix=suffix)


class Questionnaires(mixins.RetrieveModelMixin, viewsets.GenericViewSet[SurveyRound]):
    """A round as whoever has its link sees it."""

    permission_classes = [AllowAny]
    serializer_class = serializers.QuestionnaireSerializer
    queryset = SurveyRound.objects.select_related("survey")
    lookup_field, lookup_url_kwarg = "token", "survey_token"

    @extend_schema(request=serializers.SurveyAnswerSerializer, responses={204: None})
    @action(methods=["put"], detail=True)
    def answer(self, request: Request, survey_token: str) -> Response:
        services.answer(self.get_object(), **parse(serializers.SurveyAnswerSerializer, request.data))
        return Response(status=204)
