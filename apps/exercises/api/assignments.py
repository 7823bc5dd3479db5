from typing import Any

import msgspec
from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.selectors import classrooms_taught_by
from apps.core.fields import id_field
from apps.core.parsing import parse
from apps.exercises import selectors
from apps.exercises.api.feedback import ShowsFeedback
from apps.exercises.kinds import KINDS, excused_among, other_hands, usual_tolerances_cents
from apps.exercises.models import Assignment, OwnPart
from apps.exercises.music import passage_for
from apps.exercises.serializers.assignments import (
    AssignmentChangeSerializer,
    AssignmentSerializer,
    HomeworkSerializer,
    NewAssignmentSerializer,
)
from apps.exercises.serializers.work import PersonSerializer, WorkSummarySerializer
from apps.exercises.services import assignments as services
from apps.library.selectors import versions_visible_to
from mused_engine.score.lines import can_split, take_apart
from mused_engine.score.passage import find_part
from mused_engine.score.unpitched import is_percussion


class InClassSerializer(serializers.Serializer[Any]):
    classroom = id_field(required=False)


class CopySerializer(serializers.Serializer[Any]):
    classroom = id_field()


class DeletionSerializer(serializers.Serializer[Any]):
    with_work = serializers.BooleanField(default=False, help_text="Needed if anything was submitted or marked.")


class StandingSerializer(serializers.Serializer[Any]):
    student = PersonSerializer()
    work = WorkSummarySerializer(allow_null=True)


class PassageNote(msgspec.Struct):
    id: str
    bar: int
    onset_beats: float
    duration_beats: float
    pitch: float


class PassageView(msgspec.Struct):
    """The notes that a take should hold, as played."""

    notes: list[PassageNote]


class OfVersionSerializer(serializers.Serializer[Any]):
    version = id_field()


class PartChoice(msgspec.Struct):
    name: str
    sung_lines: int
    has_tune: bool
    instrument: str
    other_hands: dict[str, int]  # by kind of exercise, the part that is set together with this one


class PartChoices(msgspec.Struct):
    parts: list[PartChoice]
    usual_tolerances_cents: dict[str, int]  # by kind of exercise


def listed(assignments: QuerySet[Assignment], request: Request) -> QuerySet[Assignment]:
    return (
        assignments.filter(**parse(InClassSerializer, request.query_params))
        .select_related("classroom", "student", "version", "model_recording__job", "backing_track__job")
        .defer("version__score_json", "version__jianpu", "version__melody_bytes")
        .prefetch_related("documents")
        .order_by(F("due_at").desc(nulls_first=True), "-pk")
    )


@extend_schema_view(list=extend_schema(parameters=[InClassSerializer]))
class Homework(ShowsFeedback, viewsets.ReadOnlyModelViewSet[Assignment]):
    """The assignments that are set for you, with where you stand on each."""

    serializer_class = HomeworkSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> QuerySet[Assignment]:
        student = user_of(self.request)
        return listed(selectors.with_own_standing(selectors.homework_of(student), student), self.request)


@extend_schema_view(list=extend_schema(parameters=[InClassSerializer]))
class Assignments(ShowsFeedback, viewsets.ReadOnlyModelViewSet[Assignment]):
    """The assignments of the classes that you teach."""

    permission_classes = [Teaches]
    serializer_class = AssignmentSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> QuerySet[Assignment]:
        return listed(selectors.with_counts(selectors.assignments_taught_by(user_of(self.request))), self.request)

    def answer(self, assignment: Assignment, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=assignment.pk)).data, status)

    @extend_schema(request=NewAssignmentSerializer)
    def create(self, request: Request) -> Response:
        fields = parse(NewAssignmentSerializer, request.data)
        return self.answer(services.create_assignment(teacher=user_of(request), **fields), 201)

    @extend_schema(request=AssignmentChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        assignment, fields = self.get_object(), parse(AssignmentChangeSerializer, request.data, partial=True)
        return self.answer(services.change_assignment(assignment, teacher=user_of(request), **fields))

    @extend_schema(parameters=[DeletionSerializer])
    def destroy(self, request: Request, pk: str) -> Response:
        services.delete_assignment(self.get_object(), **parse(DeletionSerializer, request.query_params))
        return Response(status=204)

    @extend_schema(request=CopySerializer, responses={201: AssignmentSerializer})
    @action(methods=["post"], detail=True)
    def copy(self, request: Request, pk: str) -> Response:
        assignment, classrooms = self.get_object(), classrooms_taught_by(user_of(request))
        classroom = get_object_or_404(classrooms, pk=parse(CopySerializer, request.data)["classroom"])
        return self.answer(services.copy_assignment(assignment, classroom=classroom), 201)

    @extend_schema(responses=StandingSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def students(self, request: Request, pk: str) -> Response:
        """Everyone it is set for, with their work if they have any."""
        assignment = self.get_object()
        work = {
            each.student_id: each
            for each in assignment.work.select_related("student", "take").defer("take__assessment")
        }
        excused = {student for _, student in excused_among(Assignment.objects.filter(pk=assignment.pk))} - work.keys()
        students = selectors.students_of(assignment).exclude(pk__in=excused).order_by("username")
        standings = [{"student": student, "work": work.get(student.pk)} for student in students]
        return Response(StandingSerializer(standings, many=True, context=self.get_serializer_context()).data)

    @extend_schema(parameters=[OfVersionSerializer], responses=PartChoices)
    @action(detail=False)
    def parts(self, request: Request) -> Response:
        """What `part` and `line` can be for a version, and how strictly it is judged by default."""
        wanted = parse(OfVersionSerializer, request.query_params)["version"]
        score = get_object_or_404(versions_visible_to(user_of(request)), pk=wanted).score
        tune, _ = find_part(score, None)
        choices = [
            PartChoice(
                part.name,
                len(take_apart(part)) if can_split(part) else 1,
                index == tune,
                "percussion" if is_percussion(part) else part.instrument,
                other_hands(score, index),
            )
            for index, part in enumerate(score.parts)
        ]
        return Response(PartChoices(choices, usual_tolerances_cents()))

    @extend_schema(responses=PassageView)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def passage(self, request: Request, pk: str) -> Response:
        """For its students too, each of whom gets their own part."""
        assignment = get_object_or_404(selectors.assignments_visible_to(user_of(request)), pk=pk)
        own = KINDS[assignment.kind].part_of(user_of(request), assignment)
        passage = passage_for(assignment, own=own if isinstance(own, OwnPart) else None)
        columns = (passage.bars, passage.onsets_beats, passage.durations_beats, passage.pitches)
        return Response(PassageView(list(map(PassageNote, passage.ids, *(column.tolist() for column in columns)))))
