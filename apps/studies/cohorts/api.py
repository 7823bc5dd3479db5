from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.language import LanguageSerializer, language_of
from apps.accounts.permissions import Teaches, user_of
from apps.core.downloads import TABLE_SUFFIXES, download_table, file_path, returns_file
from apps.core.fields import id_field
from apps.core.parsing import parse
from apps.exercises.kinds import KINDS
from apps.studies.cohorts.choices import CohortChoices, choices_for
from apps.studies.cohorts.cohort import Cohort
from apps.studies.cohorts.dashboard import CohortDashboard, dashboard_of
from apps.studies.cohorts.indicators import CohortIndicators, indicators_of
from apps.studies.cohorts.tables import TABLES, Wording, dashboard_table, indicators_table


class CohortQuerySerializer(serializers.Serializer[Any]):
    term = id_field(required=False)
    teacher = id_field(required=False)
    classroom = id_field(required=False)
    student = id_field(required=False)
    kind = serializers.ChoiceField(list(KINDS), required=False)
    past = serializers.BooleanField(default=False, help_text="Also those who have left their class.")


class IndicatorsQuerySerializer(CohortQuerySerializer):
    kind = serializers.ChoiceField(list(KINDS))


class CohortWordingSerializer(LanguageSerializer):
    names = serializers.ListField(
        child=serializers.CharField(max_length=200),
        default=list,
        help_text="What to call a kind or an indicator, as `code:name`. The pages hold these words.",
    )


class CohortTableSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(TABLES, default="classroom")


def _cohort(request: Request, query: type[CohortQuerySerializer] = CohortQuerySerializer) -> Cohort:
    return Cohort(user_of(request), **parse(query, request.query_params))


def _wording(request: Request) -> Wording:
    query = parse(CohortWordingSerializer, request.query_params)
    names = dict(pair.partition(":")[::2] for pair in query["names"])
    return Wording(language_of(request), names)


class Cohorts(viewsets.ViewSet):
    """An administrator sees every class, and a teacher their own."""

    permission_classes = [Teaches]

    @extend_schema(parameters=[CohortQuerySerializer], responses=CohortDashboard)
    @action(detail=False)
    def dashboard(self, request: Request) -> Response:
        """Participation, practice, completion, grades and hum searches, by the gradebook's rules."""
        return Response(dashboard_of(_cohort(request)))

    @extend_schema(parameters=[CohortQuerySerializer, CohortTableSerializer, CohortWordingSerializer])
    @returns_file(TABLE_SUFFIXES)
    @action(detail=False, url_path=f"dashboard/{file_path(TABLE_SUFFIXES)}")
    def dashboard_file(self, request: Request, suffix: str) -> HttpResponse:
        """One of the dashboard's tables as a spreadsheet."""
        name = parse(CohortTableSerializer, request.query_params)["table"]
        header, rows = dashboard_table(dashboard_of(_cohort(request)), name, _wording(request))
        return download_table(header, rows, title=f"cohort-{name}", suffix=suffix)

    @extend_schema(parameters=[IndicatorsQuerySerializer], responses=CohortIndicators)
    @action(detail=False)
    def indicators(self, request: Request) -> Response:
        """The weekly means of one kind's indicators."""
        return Response(indicators_of(_cohort(request, IndicatorsQuerySerializer)))

    @extend_schema(parameters=[IndicatorsQuerySerializer, CohortWordingSerializer])
    @returns_file(TABLE_SUFFIXES)
    @action(detail=False, url_path=f"indicators/{file_path(TABLE_SUFFIXES)}")
    def indicators_file(self, request: Request, suffix: str) -> HttpResponse:
        """The indicators as a spreadsheet."""
        cohort = _cohort(request, IndicatorsQuerySerializer)
        header, rows = indicators_table(indicators_of(cohort), _wording(request))
        return download_table(header, rows, title=f"cohort-{cohort.kind}-indicators", suffix=suffix)

    @extend_schema(responses=CohortChoices)
    @action(detail=False)
    def choices(self, request: Request) -> Response:
        """What the filters can be set to."""
        return Response(choices_for(user_of(request)))
