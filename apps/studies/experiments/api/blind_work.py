"""The only way that a teacher reaches a study's tests. It gives no person, class, assignment, recording or time."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.core.parsing import parse
from apps.exercises.api.marking import MarkingSerializer
from apps.exercises.models import Work
from apps.exercises.serializers.assignments import CriterionSerializer
from apps.exercises.services.marking import mark_work
from apps.recordings.api import FileViewSet
from apps.recordings.models import Recording
from apps.studies.experiments.selectors import blind_work_for


class BlindWorkSerializer(serializers.ModelSerializer[Work]):
    title = serializers.CharField(read_only=True, help_text="The study's.")
    kind = serializers.CharField(source="assignment.kind", read_only=True)
    instructions = serializers.CharField(source="assignment.instructions", read_only=True)
    rubric = CriterionSerializer(source="assignment.rubric", read_only=True, many=True)
    rubric_points = serializers.ListField(child=serializers.FloatField(), read_only=True)
    duration_s = serializers.FloatField(source="take.recording.duration_s", read_only=True, allow_null=True)
    url = serializers.SerializerMethodField(help_text="The sound, once it has been converted.")
    video_url = serializers.SerializerMethodField()

    class Meta:
        model = Work
        fields = read_only_fields = [
            *("id", "title", "kind", "instructions", "rubric"),
            *("duration_s", "url", "video_url", "mark", "rubric_points"),
        ]

    def get_url(self, work: Any) -> str | None:
        return reverse("blind-work-audio", args=[work.pk]) if work.take.recording.playable else None

    def get_video_url(self, work: Any) -> str | None:
        return reverse("blind-work-video", args=[work.pk]) if work.take.recording.video else None


class BlindMarkingSerializer(MarkingSerializer):
    take = None  # type: ignore[assignment]  # The tests have closed, so it cannot change.


class BlindWork(mixins.ListModelMixin, mixins.RetrieveModelMixin, FileViewSet):
    """Your classes' pre-tests and post-tests, shuffled together, while their study waits for marks."""

    permission_classes = [Teaches]
    serializer_class = BlindWorkSerializer
    queryset = Work.objects.none()

    def get_queryset(self) -> QuerySet[Work]:
        work = blind_work_for(user_of(self.request))
        return work.select_related("assignment", "take__recording").defer("take__assessment")

    def recording(self) -> Recording:
        recording: Recording = self.get_object().take.recording
        return recording

    @extend_schema(responses={(status, "audio/mp4"): OpenApiTypes.BINARY for status in (200, 206)})
    @action(detail=True)
    def audio(self, request: Request, pk: str) -> HttpResponseBase:
        recording = self.recording()
        return self.serve(recording.playable, recording.content_type)

    @extend_schema(responses={(status, "video/mp4"): OpenApiTypes.BINARY for status in (200, 206)})
    @action(detail=True)
    def video(self, request: Request, pk: str) -> HttpResponseBase:
        return self.serve(self.recording().video, "video/mp4")

    @extend_schema(request=BlindMarkingSerializer)
    @action(methods=["put"], detail=True)
    def mark(self, request: Request, pk: str) -> Response:
        """With neither a mark nor rubric points, the mark is taken back."""
        work = self.get_object()
        mark_work(work, teacher=user_of(request), take=work.take_id, **parse(BlindMarkingSerializer, request.data))
        return self.retrieve(request)
