from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.models import Classroom
from apps.classrooms.selectors import classrooms_taught_by
from apps.core.parsing import parse
from apps.exercises.feedback import sees_automatic_feedback
from apps.exercises.models import Assignment, OwnPart
from apps.exercises.music import passage_for, score_for
from apps.exercises.selectors import assignments_visible_to
from apps.library.score_api import VersionViewSet
from apps.recordings.api import FileViewSet
from apps.singing.choir import selectors, serializers, services
from apps.singing.choir.kinds import CHOIR
from apps.singing.choir.models import Stem, VocalRange
from apps.singing.choir.sections import ChoirSections, sections_of
from apps.singing.choir.singers import Singers, singers_in
from mused_engine.singing.choir.casting import Place, SingableLine, guess_places, singable_lines
from mused_engine.singing.choir.voices import Voice
from mused_engine.singing.choir.words import SungSyllable, words_of


class ChoirLines(msgspec.Struct):
    lines: list[SingableLine]
    guess: dict[Voice, Place]


class SungWords(msgspec.Struct):
    syllables: list[SungSyllable]


class ClassVoices(viewsets.GenericViewSet[Classroom]):
    permission_classes = [Teaches]
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        return classrooms_taught_by(user_of(self.request))

    @extend_schema(responses=Singers)
    @action(detail=True)
    def voices(self, request: Request, pk: str) -> Response:
        """Each student's voice part and range."""
        return Response(singers_in(self.get_object()))

    @extend_schema(request=serializers.PlacingsSerializer, responses=Singers)
    @voices.mapping.post
    def place(self, request: Request, pk: str) -> Response:
        """Give some students a voice part. Their takes so far keep the part that they were sung for."""
        classroom, singers = self.get_object(), parse(serializers.PlacingsSerializer, request.data)["singers"]
        services.place_singers(classroom, {singer["student"]: singer["voice"] for singer in singers})
        return Response(singers_in(classroom))


class OwnRangeView(APIView):
    @extend_schema(responses=serializers.OwnRangeSerializer)
    def get(self, request: Request) -> Response:
        user = user_of(request)
        own = {"range": VocalRange.objects.filter(student=user).first()}
        own_range = serializers.OwnRangeSerializer(own | {"live_pitch": sees_automatic_feedback(user, "singing")})
        return Response(own_range.data)

    @extend_schema(request=serializers.SweepsSerializer, responses=serializers.OwnRangeSerializer)
    def put(self, request: Request) -> Response:
        """Find your range, for your teachers to see, from the pitch of singing down and of singing up."""
        services.find_range(user_of(request), **parse(serializers.SweepsSerializer, request.data))
        return self.get(request)


class Lines(VersionViewSet):
    permission_classes = [Teaches]

    @extend_schema(responses=ChoirLines)
    @action(detail=True)
    def voices(self, request: Request, pk: str) -> Response:
        """The lines that a choir assignment's `voices` can name, and the one that each voice part gets by default."""
        score = self.get_object().score
        return Response(ChoirLines(singable_lines(score), guess_places(score)))


class ChoirWork(viewsets.GenericViewSet[Assignment]):
    permission_classes = [Teaches]
    queryset = Assignment.objects.none()

    def get_queryset(self) -> QuerySet[Assignment]:
        return selectors.choir_work_taught_by(user_of(self.request))

    @extend_schema(responses=SungWords)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def words(self, request: Request, pk: str) -> Response:
        """Those of your own part."""
        assignment = get_object_or_404(assignments_visible_to(user_of(request)), pk=pk, kind=CHOIR.name)
        dealt = CHOIR.part_of(user_of(request), assignment)
        own = dealt if isinstance(dealt, OwnPart) else OwnPart("", assignment.part, assignment.line)
        place, passage = Place(own.part, own.line), passage_for(assignment, own=own)
        return Response(SungWords(words_of(score_for(assignment), place, passage)))

    @extend_schema(responses=ChoirSections)
    @action(detail=True)
    def sections(self, request: Request, pk: str) -> Response:
        """Each section's weak bars, drift and missed intervals."""
        return Response(sections_of(self.get_object()))

    @extend_schema(responses=serializers.VirtualChoirSerializer)
    @action(detail=True)
    def mix(self, request: Request, pk: str) -> Response:
        """The virtual choir, if one has been asked for."""
        return Response(serializers.VirtualChoirSerializer({"mix": selectors.mix_of(self.get_object())}).data)

    @extend_schema(request=None, responses=serializers.VirtualChoirSerializer)
    @mix.mapping.post
    def start_mix(self, request: Request, pk: str) -> Response:
        """Mix the takes that count now, in place of any earlier mix."""
        services.start_mix(self.get_object(), teacher=user_of(request))
        return self.mix(request, pk)


class Stems(FileViewSet):
    queryset = Stem.objects.none()

    def get_queryset(self) -> QuerySet[Any]:
        return selectors.stems_audible_to(user_of(self.request))

    @extend_schema(responses={(status, "audio/mp4"): OpenApiTypes.BINARY for status in (200, 206)})
    @action(detail=True)
    def audio(self, request: Request, pk: str) -> HttpResponseBase:
        """A virtual choir, or one of its sections. Honours `Range`."""
        return self.serve(self.get_object().file, "audio/mp4")
