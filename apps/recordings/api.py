from typing import Any

from django.db import connection
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpResponseBase
from django.urls import reverse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import user_of
from apps.jobs.api import JobSerializer
from apps.recordings import services
from apps.recordings.models import Document, Recording
from apps.recordings.ranges import ranged_response
from apps.recordings.selectors import document_grants, recording_grants

# Should a browser ever take a user's file for a page, that page has no origin, runs nothing and loads nothing.
DOCUMENT_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class RecordingSerializer(serializers.ModelSerializer[Recording]):
    url = serializers.SerializerMethodField(help_text="The sound. Null until the recording has been decoded.")
    job = JobSerializer(read_only=True, allow_null=True)
    video_url = serializers.SerializerMethodField(help_text="Null for sound alone, and until `video_job` is done.")
    video_job = serializers.UUIDField(source="video_job_id", read_only=True, allow_null=True)

    class Meta:
        model = Recording
        fields = read_only_fields = ["id", "url", "duration_s", "job", "video_url", "video_job", "removed_at"]

    def get_url(self, recording: Recording) -> str | None:
        return reverse("recording-audio", args=[recording.pk]) if recording.playable else None

    def get_video_url(self, recording: Recording) -> str | None:
        return reverse("recording-video", args=[recording.pk]) if recording.video else None


class RecordingDetailSerializer(RecordingSerializer):
    video_conversion = JobSerializer(source="video_job", read_only=True, allow_null=True)
    can_cancel = serializers.SerializerMethodField(help_text="Whether `video_conversion` is yours to cancel.")

    class Meta(RecordingSerializer.Meta):
        fields = read_only_fields = [*RecordingSerializer.Meta.fields, "video_conversion", "can_cancel"]

    def get_can_cancel(self, recording: Recording) -> bool:
        return recording.video_job is not None and recording.video_job.owner_id == self.context["request"].user.pk


class DocumentSerializer(serializers.ModelSerializer[Document]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Document
        fields = read_only_fields = ["id", "name", "content_type", "url"]

    def get_url(self, document: Document) -> str:
        return reverse("document-file", args=[document.pk])


def _file_responses(*content_types: str) -> dict[tuple[int, str], OpenApiTypes]:
    return {(status, content_type): OpenApiTypes.BINARY for status in (200, 206) for content_type in content_types}


class FileViewSet(viewsets.GenericViewSet[Any]):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # A player asks for audio/*, not JSON.

    def serve(self, file: FieldFile, content_type: str) -> HttpResponseBase:
        if not file:
            raise Http404
        connection.close()  # A paused player keeps its request open for hours, and must not keep a connection.
        try:
            return ranged_response(file, content_type=content_type, range_header=self.request.headers.get("Range", ""))
        except FileNotFoundError as error:  # Just deleted, or a restore brought back only its row.
            raise Http404 from error


class Recordings(mixins.RetrieveModelMixin, FileViewSet):
    """A recording that you may hear, and how far its conversion has come."""

    serializer_class = RecordingDetailSerializer
    queryset = Recording.objects.none()

    def get_object(self) -> Recording:
        recordings = Recording.objects.select_related("job", "video_job")
        return recording_grants.get_or_404(recordings, user_of(self.request), self.kwargs["pk"])

    @extend_schema(responses=_file_responses("audio/mp4"))
    @action(detail=True)
    def audio(self, request: Request, pk: str) -> HttpResponseBase:
        """The sound as any browser can play it. Honours `Range`."""
        recording = self.get_object()
        return self.serve(recording.playable, recording.content_type)

    @extend_schema(responses=_file_responses("video/mp4"))
    @action(detail=True)
    def video(self, request: Request, pk: str) -> HttpResponseBase:
        """Picture and sound as any browser can play them. Honours `Range`."""
        return self.serve(self.get_object().video, "video/mp4")

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def convert(self, request: Request, pk: str) -> Response:
        """Take up a conversion that was stopped. Any other stays as it is."""
        services.convert_again(self.get_object())
        return self.retrieve(request)


class Documents(FileViewSet):
    queryset = Document.objects.none()

    def get_object(self) -> Document:
        return document_grants.get_or_404(Document.objects.all(), user_of(self.request), self.kwargs["pk"])

    @extend_schema(responses=_file_responses("application/pdf", "image/jpeg"))
    @action(detail=True)
    def file(self, request: Request, pk: str) -> HttpResponseBase:
        """The PDF or the photo. Honours `Range`."""
        document = self.get_object()
        response = self.serve(document.file, document.content_type)
        response["Content-Disposition"] = content_disposition_header(False, document.name) or "inline"
        response["Content-Security-Policy"] = DOCUMENT_POLICY
        return response
