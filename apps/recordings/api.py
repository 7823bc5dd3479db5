from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request

from apps.accounts.permissions import user_of
from apps.recordings.models import Document, Recording
from apps.recordings.ranges import ranged_response
from apps.recordings.selectors import recordings_visible_to


class RecordingSerializer(serializers.ModelSerializer[Recording]):
    url = serializers.SerializerMethodField(help_text="Null until the recording has been decoded.")

    class Meta:
        model = Recording
        fields = read_only_fields = ["id", "url", "duration_s"]

    def get_url(self, recording: Recording) -> str | None:
        return reverse("recording-audio", args=[recording.pk]) if recording.playable else None


class DocumentSerializer(serializers.ModelSerializer[Document]):
    class Meta:
        model = Document
        fields = read_only_fields = ["id", "name", "content_type"]


class Recordings(viewsets.GenericViewSet[Recording]):
    queryset = Recording.objects.none()

    def get_queryset(self) -> QuerySet[Recording]:
        return recordings_visible_to(user_of(self.request)).exclude(playable="")

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # A player asks for audio/*, not JSON.

    @extend_schema(responses={(status, "audio/mp4"): OpenApiTypes.BINARY for status in (200, 206)})
    @action(detail=True)
    def audio(self, request: Request, pk: str) -> HttpResponseBase:
        """The recording as any browser can play it. Honours `Range`."""
        recording = self.get_object()
        connection.close()  # A paused player keeps its request open for hours, and must not keep a connection.
        return ranged_response(
            recording.playable, content_type=recording.content_type, range_header=request.headers.get("Range", "")
        )
