from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.language import LanguageSerializer, language_of
from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.models import Classroom, Group
from apps.classrooms.selectors import classrooms_taught_by, members_of
from apps.core.downloads import TABLE_SUFFIXES, download_table, file_path, returns_file
from apps.core.fields import id_field
from apps.core.parsing import parse
from apps.exercises.gradebook import Gradebook, gradebook_of
from apps.exercises.gradebook_table import table_of
from apps.exercises.heat_map import HeatMap, heat_map_of
from apps.exercises.models import Assignment
from apps.exercises.progress import Progress, progress_of
from apps.exercises.selectors import assignments_taught_by


class GroupQuerySerializer(serializers.Serializer[Any]):
    group = id_field(default=None, allow_null=True, help_text="Only the members of this group.")


class GradebookQuerySerializer(GroupQuerySerializer):
    past = serializers.BooleanField(default=False, help_text="Also those who have left the class.")


def _group(classroom: Classroom, group: int | None) -> Group | None:
    return None if group is None else get_object_or_404(classroom.groups.all(), pk=group)


class ClassResults(viewsets.GenericViewSet[Classroom]):
    permission_classes = [Teaches]
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        return classrooms_taught_by(user_of(self.request))

    @extend_schema(parameters=[GradebookQuerySerializer], responses=Gradebook)
    @action(detail=True)
    def gradebook(self, request: Request, pk: str) -> Response:
        """Students by assignments. An average is the mean of the grades that there are."""
        classroom, query = self.get_object(), parse(GradebookQuerySerializer, request.query_params)
        return Response(gradebook_of(classroom, group=_group(classroom, query["group"]), past=query["past"]))

    @extend_schema(parameters=[GradebookQuerySerializer, LanguageSerializer])
    @returns_file(TABLE_SUFFIXES)
    @action(detail=True, url_path=f"gradebook/{file_path(TABLE_SUFFIXES)}")
    def export(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        """The gradebook as a spreadsheet."""
        classroom, query = self.get_object(), parse(GradebookQuerySerializer, request.query_params)
        group = _group(classroom, query["group"])
        header, rows = table_of(gradebook_of(classroom, group=group, past=query["past"]), language_of(request))
        title = f"{classroom.name} {group.name}" if group else classroom.name
        return download_table(header, rows, title=title, suffix=suffix)

    @extend_schema(parameters=[OpenApiParameter("student", int, "path")], responses=Progress)
    @action(detail=True, url_path=r"students/(?P<student>[0-9]{1,18})/progress")  # More would overflow SQLite.
    def progress(self, request: Request, pk: str, student: str) -> Response:
        """A present or past student's progress in this class."""
        classroom = self.get_object()
        member = get_object_or_404(members_of(classroom), student=student)
        return Response(progress_of(member.student, reader=user_of(request), classroom=classroom))


class AssignmentResults(viewsets.GenericViewSet[Assignment]):
    permission_classes = [Teaches]
    queryset = Assignment.objects.none()

    def get_queryset(self) -> QuerySet[Assignment]:
        return assignments_taught_by(user_of(self.request))

    @extend_schema(parameters=[GroupQuerySerializer], responses=HeatMap)
    @action(detail=True, url_path="heat-map")
    def heat_map(self, request: Request, pk: str) -> Response:
        """How many students get each bar wrong. Unsure notes and unassessed takes are left out."""
        assignment, query = self.get_object(), parse(GroupQuerySerializer, request.query_params)
        return Response(heat_map_of(assignment, group=_group(assignment.classroom, query["group"])))


class OwnProgressView(APIView):
    @extend_schema(responses=Progress)
    def get(self, request: Request) -> Response:
        """Your progress in all your classes."""
        return Response(progress_of(user_of(request), reader=user_of(request)))
