from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.models import Classroom
from apps.classrooms.selectors import classrooms_taught_by
from apps.core.errors import ApiError
from apps.core.parsing import parse
from apps.exercises.models import Assignment
from apps.exercises.selectors import assignments_visible_to
from apps.exercises.serializers.assignments import NewAssignmentSerializer
from apps.singing.conducting import services
from apps.singing.conducting.kinds import CONDUCTING, plan_for
from apps.singing.conducting.rotation import Rotation, rotation_of
from mused_engine.singing.conducting.plan import ConductingPlan


class NewConductingRoundSerializer(NewAssignmentSerializer):
    """The singers' assignment, and what differs in the conductors'."""

    kind = serializers.HiddenField(default="singing")  # type: ignore[assignment]
    by_voice = serializers.BooleanField(default=False, help_text="Each singer has their own voice's part.")
    conductors = serializers.IntegerField(min_value=1, help_text="How many. The rest of the class sing.")
    conducting_title = serializers.CharField(max_length=200)
    subdivided = serializers.BooleanField(default=False, help_text="6/8 is beaten in six rather than in two.")

    class Meta(NewAssignmentSerializer.Meta):
        fields = [
            *services.BOTH_ROLES,
            *("kind", "title", "part", "line", "by_voice", "conductors", "conducting_title", "subdivided"),
        ]

    def validate(self, form: dict[str, Any]) -> dict[str, Any]:
        by_voice = form.pop("by_voice")
        return form | {"kind": "choir"} if by_voice else form


class Plans(viewsets.GenericViewSet[Assignment]):
    queryset = Assignment.objects.none()

    def get_queryset(self) -> QuerySet[Assignment]:
        return assignments_visible_to(user_of(self.request))

    @extend_schema(responses=ConductingPlan)
    @action(detail=True)
    def beats(self, request: Request, pk: str) -> Response:
        """What a conducting assignment asks for: its beats, changes of tempo and entries."""
        assignment = self.get_object()
        if assignment.kind != CONDUCTING.name:
            raise ApiError("not_conducting", "This is not a conducting assignment.")
        return Response(plan_for(assignment))


class Rounds(viewsets.GenericViewSet[Classroom]):
    """Rounds in which a class takes turns at conducting and singing."""

    permission_classes = [Teaches]
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        return classrooms_taught_by(user_of(self.request))

    @extend_schema(responses=Rotation)
    @action(detail=True)
    def rounds(self, request: Request, pk: str) -> Response:
        return Response(rotation_of(self.get_object()))

    @extend_schema(request=NewConductingRoundSerializer, responses={201: Rotation})
    @rounds.mapping.post
    def start(self, request: Request, pk: str) -> Response:
        classroom = self.get_object()
        services.start_round(classroom, teacher=user_of(request), **parse(NewConductingRoundSerializer, request.data))
        return Response(rotation_of(classroom), 201)

    @extend_schema(responses={204: None})
    @action(methods=["delete"], detail=True, url_path=r"rounds/(?P<number>[0-9]{1,6})")
    def take_back(self, request: Request, pk: str, number: int) -> Response:
        services.delete_round(get_object_or_404(self.get_object().conducting_rounds.all(), number=number))
        return Response(status=204)
