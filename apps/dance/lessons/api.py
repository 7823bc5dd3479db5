from typing import Any

from django.db.models import QuerySet
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.core.parsing import parse
from apps.dance.lessons import selectors, serializers, services
from apps.dance.models import Lesson
from apps.jobs.api import WaitSerializer, wait_if_asked


@method_decorator(gzip_page, name="dispatch")
class Lessons(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Any]):
    """Your recordings of lessons. Nobody else sees or hears them. The tracks cut from one outlast it."""

    permission_classes = [Teaches]
    queryset = Lesson.objects.none()

    def get_queryset(self) -> QuerySet[Lesson]:
        lessons = selectors.lessons_visible_to(user_of(self.request)).select_related("job", "recording")
        if self.action == "list":
            return lessons.defer("segments").order_by("-created_at")
        return lessons.prefetch_related("cuts__job")

    def get_serializer_class(self) -> type[serializers.LessonSerializer]:
        return serializers.LessonSerializer if self.action == "list" else serializers.LessonDetailSerializer

    @extend_schema(request=serializers.NewLessonSerializer, responses={202: serializers.LessonSerializer})
    def create(self, request: Request) -> Response:
        """Segment an uploaded recording into speech, music, effects and silence."""
        form = parse(serializers.NewLessonSerializer, request.data)
        recording = get_object_or_404(selectors.lesson_uploads_of(user_of(request)), pk=form["recording"])
        return Response(serializers.LessonSerializer(services.add_lesson(recording, title=form["title"])).data, 202)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wait_if_asked(request, self.get_object().job)
        return super().retrieve(request)

    @extend_schema(request=serializers.LessonTitleSerializer)
    def update(self, request: Request, pk: str) -> Response:
        services.rename_lesson(self.get_object(), **parse(serializers.LessonTitleSerializer, request.data))
        return self.retrieve(request)

    def perform_destroy(self, instance: Lesson) -> None:
        services.delete_lesson(instance)

    @extend_schema(request=serializers.SegmentingSerializer)
    @action(methods=["post"], detail=True)
    def segment(self, request: Request, pk: str) -> Response:
        """Segment it by another method, or again after a failure. The tracks cut from it stay."""
        services.segment_again(self.get_object(), **parse(serializers.SegmentingSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=serializers.NewCutSerializer, responses={202: serializers.CutSerializer})
    @action(methods=["post"], detail=True)
    def cuts(self, request: Request, pk: str) -> Response:
        """Make a track of this stretch, which is shared with the school's teachers like any other."""
        cut = services.cut_lesson(self.get_object(), **parse(serializers.NewCutSerializer, request.data))
        return Response(serializers.CutSerializer(cut).data, 202)
