from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.core.downloads import TABLE_SUFFIXES, download, download_table, file_path, returns_file
from apps.core.limits import LIMITS
from apps.core.parsing import parse
from apps.studies.experiments import planning
from apps.studies.experiments.export import tables_of, zipped
from apps.studies.experiments.planning import Outcomes, PowerEstimate
from apps.studies.experiments.report import StudyReport, report_of
from apps.studies.experiments.selectors import studies_visible_to
from apps.studies.experiments.serializers import (
    DraftPowerQuerySerializer,
    PowerQuerySerializer,
    StudyDesignSerializer,
    StudySerializer,
)
from apps.studies.experiments.services import consent, design, phases
from apps.studies.experiments.services.importing import ScoresImported, import_scores
from apps.studies.experiments.tracking import Tracking, tracking_of
from apps.studies.models.experiments import Participant, Study

EXPORT_SUFFIXES = ("zip", *TABLE_SUFFIXES)
STUDENT_PATH = r"students/(?P<student>[0-9]{1,18})"
STUDENT = [OpenApiParameter("student", int, "path")]


class AdvanceSerializer(serializers.Serializer[Any]):
    to = serializers.ChoiceField([str(phase) for phase in phases.STEPS], help_text="The phase after the present one.")


class GuardianSerializer(serializers.Serializer[Any]):
    guardian = serializers.CharField(max_length=150, help_text="The name of the guardian who consented.")


class MinorSerializer(serializers.Serializer[Any]):
    minor = serializers.BooleanField()


class ScoreFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)


class Studies(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Study]):
    """Your studies or, for an administrator, the school's."""

    permission_classes = [Teaches]
    serializer_class = StudySerializer
    queryset = Study.objects.none()
    max_upload_bytes = LIMITS.table_bytes

    def get_queryset(self) -> QuerySet[Study]:
        studies = studies_visible_to(user_of(self.request)).order_by("-pk")
        studies = studies.select_related("owner", "allocation__drawn_by", "test__version")
        studies = studies.select_related("test__model_recording__job", "test__backing_track__job")
        studies = studies.defer(*(f"test__version__{name}" for name in ("score_json", "jianpu", "melody_bytes")))
        return studies.prefetch_related("classrooms", "arms__classrooms", "arms__groups", "test__documents")

    def save(self, study: Study, status: int) -> Response:
        design.save_design(study, actor=user_of(self.request), **parse(StudyDesignSerializer, self.request.data))
        return Response(self.get_serializer(self.get_queryset().get(pk=study.pk)).data, status)

    def participant(self, student: str) -> Participant:
        return get_object_or_404(self.get_object().participants.all(), student=student)

    @extend_schema(request=StudyDesignSerializer)
    def create(self, request: Request) -> Response:
        return self.save(Study(owner=user_of(request)), 201)

    @extend_schema(request=StudyDesignSerializer)
    def update(self, request: Request, pk: str) -> Response:
        """Only until consent opens."""
        return self.save(self.get_object(), 200)

    def perform_destroy(self, instance: Study) -> None:
        design.delete_design(instance)

    @extend_schema(parameters=[PowerQuerySerializer], responses=PowerEstimate)
    @action(detail=True)
    def power(self, request: Request, pk: str) -> Response:
        """The chance of finding the effect. What the query leaves out comes from the design."""
        assumptions = parse(PowerQuerySerializer, request.query_params)
        return Response(planning.estimate_power(self.get_object(), **assumptions))

    @extend_schema(operation_id="studies_draft_power", parameters=[DraftPowerQuerySerializer], responses=PowerEstimate)
    @action(detail=False, url_path="power")
    def draft_power(self, request: Request) -> Response:
        """The same for a design that is not saved. Classes that are not yours count for nothing."""
        draft = parse(DraftPowerQuerySerializer, request.query_params)
        return Response(planning.estimate_draft_power(user_of(request), **draft))

    @extend_schema(responses=Outcomes)
    @action(detail=False)
    def outcomes(self, request: Request) -> Response:
        """What each kind of exercise can measure."""
        return Response(planning.outcomes())

    @extend_schema(request=AdvanceSerializer)
    @action(methods=["post"], detail=True)
    def advance(self, request: Request, pk: str) -> Response:
        """Go on to the next phase, for good. Going on to `practice` draws the groups."""
        phases.advance(self.get_object(), actor=user_of(request), **parse(AdvanceSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def abandon(self, request: Request, pk: str) -> Response:
        """Stop with no report, and give everyone their feedback."""
        phases.abandon(self.get_object(), actor=user_of(request))
        return self.retrieve(request)

    @extend_schema(responses=Tracking)
    @action(detail=True)
    def tracking(self, request: Request, pk: str) -> Response:
        """The counts, and each student's consent, group, tests and practice."""
        return Response(tracking_of(self.get_object()))

    @extend_schema(request=None, responses=Tracking)
    @action(methods=["post"], detail=True)
    def invite(self, request: Request, pk: str) -> Response:
        """Invite those who have joined its classes since consent opened."""
        consent.invite_latecomers(self.get_object(), actor=user_of(request))
        return self.tracking(request, pk)

    @extend_schema(parameters=STUDENT, request=MinorSerializer, responses=Tracking)
    @action(methods=["put"], detail=True, url_path=f"{STUDENT_PATH}/minor")
    def minor(self, request: Request, pk: str, student: str) -> Response:
        """Say whether this student needs a guardian's consent."""
        consent.set_minor(self.participant(student), **parse(MinorSerializer, request.data))
        return self.tracking(request, pk)

    @extend_schema(parameters=STUDENT, request=GuardianSerializer, responses=Tracking)
    @action(methods=["post"], detail=True, url_path=f"{STUDENT_PATH}/consent")
    def guardian_consent(self, request: Request, pk: str, student: str) -> Response:
        """Record a guardian's consent."""
        participant = self.participant(student)
        consent.give_consent(participant, actor=user_of(request), **parse(GuardianSerializer, request.data))
        return self.tracking(request, pk)

    @extend_schema(parameters=STUDENT, request=None, responses=Tracking)
    @action(methods=["post"], detail=True, url_path=f"{STUDENT_PATH}/withdraw")
    def withdraw(self, request: Request, pk: str, student: str) -> Response:
        """Record that a student or their guardian has declined or withdrawn."""
        consent.withdraw(self.participant(student), actor=user_of(request))
        return self.tracking(request, pk)

    @extend_schema(request=ScoreFileSerializer, responses=ScoresImported)
    @action(methods=["post"], detail=True, parser_classes=[MultiPartParser])
    def scores(self, request: Request, pk: str) -> Response:
        """Import a table of student numbers with a column `pre`, `post` or both."""
        return Response(import_scores(self.get_object(), parse(ScoreFileSerializer, request.data)["file"].read()))

    @extend_schema(responses=StudyReport)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """Once the study has ended."""
        return Response(report_of(self.get_object()))

    @returns_file(EXPORT_SUFFIXES)
    @action(detail=True, url_path=file_path(EXPORT_SUFFIXES))
    def export(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        """The pseudonymous table. The zip file adds its codebook, the counts and the design."""
        study = self.get_object()
        tables = tables_of(study)
        if suffix == "zip":
            return download(zipped(tables), title=study.title, suffix=suffix)
        return download_table(*tables["participants"], title=study.title, suffix=suffix)
