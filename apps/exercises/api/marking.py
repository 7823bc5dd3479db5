from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.core.fields import id_field
from apps.core.parsing import parse
from apps.exercises import selectors
from apps.exercises.agreement import Agreement, agreement_of
from apps.exercises.api.feedback import ShowsFeedback
from apps.exercises.models import Comment, Stage, Work
from apps.exercises.serializers.work import CommentSerializer, LogEntrySerializer, WorkSerializer, WorkSummarySerializer
from apps.exercises.services import marking as services
from apps.exercises.services.watching import mark_watched


class WorkQuerySerializer(serializers.Serializer[Any]):
    assignment = id_field(required=False)
    classroom = id_field(required=False, source="assignment__classroom")
    stage = serializers.ChoiceField(Stage.choices, required=False)


class NewWorkSerializer(serializers.Serializer[Any]):
    assignment = id_field()
    student = id_field()


class MarkingSerializer(serializers.Serializer[Any]):
    take = serializers.UUIDField(allow_null=True, help_text="The work's `take`, as you heard it.")
    mark = serializers.FloatField(
        min_value=0, max_value=100, allow_null=True, default=None, help_text="Null leaves it to the rubric."
    )
    rubric_points = serializers.ListField(child=serializers.FloatField(min_value=0), default=list)


class WatchingSerializer(serializers.Serializer[Any]):
    take = serializers.UUIDField(allow_null=True, help_text="The work's `take`, as you saw it.")
    watched = serializers.DictField(
        child=serializers.FloatField(min_value=0, max_value=1), help_text="Shares, by name."
    )


class AgainSerializer(serializers.Serializer[Any]):
    again = serializers.BooleanField()


@extend_schema_view(list=extend_schema(parameters=[WorkQuerySerializer]))
class WorkViews(ShowsFeedback, viewsets.ReadOnlyModelViewSet[Work]):
    """Students' work, for their teachers to mark. A student may read their own, and comment on it."""

    queryset = Work.objects.none()
    FOR_STUDENTS_TOO = ("retrieve", "comments")

    def get_permissions(self) -> list[BasePermission]:
        return [IsAuthenticated() if self.action in self.FOR_STUDENTS_TOO else Teaches()]

    def get_queryset(self) -> QuerySet[Work]:
        user = user_of(self.request)
        work = (
            selectors.work_visible_to(user) if self.action in self.FOR_STUDENTS_TOO else selectors.work_taught_by(user)
        )
        work = work.filter(**parse(WorkQuerySerializer, self.request.query_params))
        work = work.select_related("assignment", "student", "take").defer("take__assessment")
        return work.order_by("assignment", "student__username")

    def get_serializer_class(self) -> type[serializers.BaseSerializer[Work]]:
        return WorkSummarySerializer if self.action == "list" else WorkSerializer

    @extend_schema(request=NewWorkSerializer)
    def create(self, request: Request) -> Response:
        """The work of a student who may have submitted nothing, so that it can be marked."""
        form = parse(NewWorkSerializer, request.data)
        assignment = get_object_or_404(selectors.assignments_taught_by(user_of(request)), pk=form["assignment"])
        student = get_object_or_404(selectors.students_of(assignment), pk=form["student"])
        return Response(self.get_serializer(services.open_work(assignment, student)).data, 201)

    @extend_schema(parameters=[WorkQuerySerializer], responses=Agreement)
    @action(detail=False)
    def agreement(self, request: Request) -> Response:
        """Each mark against the automatic score of the take that it was given for."""
        return Response(agreement_of(self.get_queryset()))

    @extend_schema(request=MarkingSerializer)
    @action(methods=["put"], detail=True)
    def mark(self, request: Request, pk: str) -> Response:
        """With neither a mark nor rubric points, the mark is taken back and the automatic score counts again."""
        services.mark_work(self.get_object(), teacher=user_of(request), **parse(MarkingSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=WatchingSerializer)
    @action(methods=["put"], detail=True)
    def watched(self, request: Request, pk: str) -> Response:
        """Give the indicators that only an eye can judge, such as hand shape. Those left out are taken back."""
        mark_watched(self.get_object(), teacher=user_of(request), **parse(WatchingSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=AgainSerializer)
    @action(methods=["put"], detail=True)
    def again(self, request: Request, pk: str) -> Response:
        """Ask for one more take, whatever the limit on attempts and the due time."""
        services.ask_again(self.get_object(), teacher=user_of(request), **parse(AgainSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=CommentSerializer)
    @action(methods=["post"], detail=True)
    def comments(self, request: Request, pk: str) -> Response:
        services.add_comment(self.get_object(), author=user_of(request), **parse(CommentSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(responses=LogEntrySerializer(many=True))
    @action(detail=True, pagination_class=None)
    def log(self, request: Request, pk: str) -> Response:
        """Who changed the mark, and when."""
        work = self.get_object()
        entries = (
            work.student.log.filter(details__assignment=work.assignment_id).select_related("actor").order_by("-pk")
        )
        return Response(LogEntrySerializer(entries, many=True).data)


class Comments(mixins.DestroyModelMixin, viewsets.GenericViewSet[Comment]):
    """The comments that you wrote."""

    serializer_class = CommentSerializer
    queryset = Comment.objects.none()

    def get_queryset(self) -> QuerySet[Comment]:
        user = user_of(self.request)
        return Comment.objects.filter(author=user, work__in=selectors.work_visible_to(user))
