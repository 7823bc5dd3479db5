"""The music itself: of a saved version, and of text that is still being typed."""

from typing import Any

from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import user_of
from apps.core.downloads import download, file_path, returns_file
from apps.core.limits import LIMITS
from apps.core.parsing import parse
from apps.library.models import Version
from apps.library.renditions import Preview, preview
from apps.library.selectors import version_grants
from apps.library.serializers import STUDENTS_JIANPU_LENGTH, JianpuSerializer, VersionSerializer
from mused_engine.errors import InputError
from mused_engine.score.formats import read_jianpu_score, write_score
from mused_engine.score.lines import split_part
from mused_engine.score.model import Score
from mused_engine.score.playback import Playback, playback_of
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet

SCORE_SUFFIXES = ("jps", "musicxml", "mid")


class VersionViewSet(viewsets.GenericViewSet[Version]):
    queryset = Version.objects.none()

    def get_object(self) -> Version:
        return version_grants.get_or_404(Version.objects.all(), user_of(self.request), self.kwargs["pk"])


@method_decorator(gzip_page, name="dispatch")
class Versions(VersionViewSet):
    """A piece as it stood at one time. A version never changes."""

    serializer_class = VersionSerializer

    @extend_schema(responses=Sheet)
    @action(detail=True)
    def sheet(self, request: Request, pk: str) -> Response:
        """What the jianpu renderer draws."""
        return Response(sheet_of(self.get_object().score))

    @extend_schema(responses=Playback)
    @action(detail=True)
    def playback(self, request: Request, pk: str) -> Response:
        """What the player sounds."""
        return Response(playback_of(self.get_object().score))

    @returns_file(SCORE_SUFFIXES)
    @action(detail=True, url_path=file_path(SCORE_SUFFIXES))
    def file(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        """Jianpu text, as it was typed if it was; MusicXML; or MIDI."""
        version = self.get_object()
        typed = version.jianpu.encode() if suffix == "jps" else b""
        return download(typed or write_score(version.score, f".{suffix}"), title=version.piece.title, suffix=suffix)


class SplitSerializer(JianpuSerializer):
    part = serializers.IntegerField(min_value=0)


@method_decorator(gzip_page, name="dispatch")
class Previews(viewsets.GenericViewSet[Any]):
    """Jianpu text that has not been saved. Nothing is stored."""

    serializer_class = JianpuSerializer
    max_upload_bytes = LIMITS.score_bytes

    def jianpu(self) -> str:
        text: str = parse(JianpuSerializer, self.request.data)["jianpu"]
        if len(text) > STUDENTS_JIANPU_LENGTH and not user_of(self.request).teaches:
            message = f"The text is over the limit of {STUDENTS_JIANPU_LENGTH:,} characters."
            raise InputError("jianpu_too_long_for_student", message, limit=STUDENTS_JIANPU_LENGTH)
        return text

    def score(self) -> Score:
        return read_jianpu_score(self.jianpu()).score

    @extend_schema(responses=Preview)
    @action(methods=["post"], detail=False)
    def sheet(self, request: Request) -> Response:
        return Response(preview(self.jianpu()))

    @extend_schema(responses=Playback)
    @action(methods=["post"], detail=False)
    def playback(self, request: Request) -> Response:
        return Response(playback_of(self.score()))

    @returns_file(SCORE_SUFFIXES)
    @action(methods=["post"], detail=False, url_path=file_path(SCORE_SUFFIXES))
    def file(self, request: Request, suffix: str) -> HttpResponse:
        score = self.score()
        return download(write_score(score, f".{suffix}"), title=score.title, suffix=suffix)

    @extend_schema(request=SplitSerializer)
    @action(methods=["post"], detail=False)
    def split(self, request: Request) -> Response:
        """The same music with one part's sung lines taken apart."""
        score, part = self.score(), parse(SplitSerializer, request.data)["part"]
        if part >= len(score.parts):
            raise InputError("no_such_part", f"There is no part {part + 1}.", part=part + 1)
        return Response({"jianpu": write_score(split_part(score, part), ".jps").decode("utf-8-sig")})
