from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import user_of
from apps.core.fields import id_field
from apps.core.parsing import parse
from apps.exercises.models import InboxItem, News
from apps.exercises.selectors import inbox_of
from apps.exercises.serializers.work import PersonSerializer


class InboxItemSerializer(serializers.ModelSerializer[InboxItem]):
    title = serializers.CharField(source="assignment.title", read_only=True)
    classroom = serializers.CharField(source="assignment.classroom.name", read_only=True)
    student = PersonSerializer(source="work.student", read_only=True, allow_null=True)

    class Meta:
        model = InboxItem
        fields = read_only_fields = ["id", "news", "assignment", "title", "classroom", "work", "student", "at", "read"]


class UnreadSerializer(serializers.Serializer[Any]):
    unread = serializers.IntegerField()


class ReadingSerializer(serializers.Serializer[Any]):
    """With no field, everything."""

    id = id_field(required=False)
    assignment = id_field(required=False)
    work = serializers.UUIDField(required=False)
    news = serializers.ChoiceField(News.choices, required=False)


class Inbox(mixins.ListModelMixin, viewsets.GenericViewSet[InboxItem]):
    """New work, submissions, marks and replies."""

    serializer_class = InboxItemSerializer
    queryset = InboxItem.objects.none()

    def get_queryset(self) -> QuerySet[InboxItem]:
        return inbox_of(user_of(self.request)).select_related("assignment__classroom", "work__student").order_by("-at")

    @extend_schema(responses=UnreadSerializer)
    @action(detail=False)
    def unread(self, request: Request) -> Response:
        return Response({"unread": self.get_queryset().filter(read=False).count()})

    @extend_schema(request=ReadingSerializer, responses=UnreadSerializer)
    @action(methods=["post"], detail=False)
    def read(self, request: Request) -> Response:
        self.get_queryset().filter(**parse(ReadingSerializer, request.data)).update(read=True)
        return self.unread(request)
