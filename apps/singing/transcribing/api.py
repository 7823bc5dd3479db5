from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.throttling import BaseThrottle

from apps.accounts.permissions import user_of
from apps.core.body_limit import too_large
from apps.core.downloads import download, file_path, returns_file
from apps.core.errors import ApiError
from apps.core.limits import LIMITS
from apps.core.parsing import JsonParser, parse
from apps.exercises.feedback import sees_automatic_feedback
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library.score_api import SCORE_SUFFIXES
from apps.singing.transcribing import serializers, services
from apps.singing.transcribing.models import Transcript
from apps.singing.transcribing.writing import hearing_of
from mused_engine.score.formats import read_jianpu_score, write_score


class Transcripts(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Transcript]):
    """Tunes that you sang, written down. Nobody else sees them, nor do you while feedback on singing is withheld."""

    parser_classes = [MultiPartParser]
    queryset = Transcript.objects.none()
    throttle_scope = "searches"
    max_upload_bytes = LIMITS.hum_bytes

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not sees_automatic_feedback(user_of(request), "singing"):
            message = "Automatic feedback on singing is switched off for you, so tunes cannot be written down for now."
            raise ApiError("transcription_withheld", message, 403)

    def get_queryset(self) -> QuerySet[Transcript]:
        own = Transcript.objects.filter(owner=user_of(self.request)).select_related("job", "recording")
        return own.defer("heard", "edited").order_by("-created_at") if self.action == "list" else own

    def get_serializer_class(self) -> type[BaseSerializer[Transcript]]:
        return serializers.TranscriptSummarySerializer if self.action == "list" else serializers.TranscriptSerializer

    def get_throttles(self) -> list[BaseThrottle]:
        return super().get_throttles() if self.action == "create" else []

    @extend_schema(request=serializers.NewTranscriptSerializer, responses={202: serializers.TranscriptSerializer})
    def create(self, request: Request) -> Response:
        form = parse(serializers.NewTranscriptSerializer, request.data)
        if form["file"].size > self.max_upload_bytes:
            raise too_large(self.max_upload_bytes)
        services.start_transcript(form["file"], owner=user_of(request), transcript_id=form["id"], title=form["title"])
        return Response(self.get_serializer(self.get_queryset().get(pk=form["id"])).data, 202)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wait_if_asked(request, self.get_object().job)
        return super().retrieve(request)

    @extend_schema(request=serializers.TranscriptChangeSerializer)
    @action(methods=["post"], detail=True, parser_classes=[JsonParser])
    def changes(self, request: Request, pk: str) -> Response:
        """Only another `method` needs a job."""
        services.change_transcript(self.get_object(), **parse(serializers.TranscriptChangeSerializer, request.data))
        return super().retrieve(request)

    @returns_file(SCORE_SUFFIXES)
    @action(detail=True, url_path=file_path(SCORE_SUFFIXES))
    def file(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        transcript = self.get_object()
        if not (hearing := hearing_of(transcript)) or not hearing.tune:
            raise Http404
        jianpu = hearing.tune.jianpu
        data = jianpu.encode() if suffix == "jps" else write_score(read_jianpu_score(jianpu).score, f".{suffix}")
        return download(data, title=transcript.title, suffix=suffix)

    def perform_destroy(self, instance: Transcript) -> None:
        services.delete_transcript(instance)
