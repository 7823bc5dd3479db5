from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.models import Language
from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.models import Classroom
from apps.classrooms.roster import services
from apps.classrooms.roster.headers import Field
from apps.classrooms.roster.layout import Choice
from apps.classrooms.selectors import classrooms_managed_by
from apps.core.downloads import TABLE_SUFFIXES, download_table, file_path, returns_file
from apps.core.limits import LIMITS
from apps.core.parsing import parse


def _column() -> serializers.CharField:
    help_text = "A header or a column's letter. Empty says that there is no such column; left out, it is looked for."
    return serializers.CharField(required=False, allow_blank=True, max_length=100, help_text=help_text)


class RosterFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    sheet = serializers.CharField(required=False, trim_whitespace=False)
    header_row = serializers.IntegerField(required=False, min_value=0, help_text="0 where there is no header.")
    number = _column()
    name = _column()
    family_name = _column()
    given_name = _column()
    email = _column()


class RosterLanguageSerializer(serializers.Serializer[Any]):
    language = serializers.ChoiceField(Language.choices, default=Language.ENGLISH)


class RosterImported(msgspec.Struct, frozen=True):
    students: list[services.RosterEntry]


class Rosters(viewsets.GenericViewSet[Classroom]):
    """A class's students as a table."""

    permission_classes = [Teaches]
    parser_classes = [MultiPartParser]
    serializer_class = RosterFileSerializer
    max_upload_bytes = LIMITS.table_bytes
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        return classrooms_managed_by(user_of(self.request))

    def upload(self) -> tuple[bytes, Choice]:
        form = parse(RosterFileSerializer, self.request.data)
        columns = {field: form[field] for field in Field if field in form}
        return form["file"].read(), Choice(form.get("sheet"), form.get("header_row"), columns)

    @extend_schema(responses=services.RosterPreview)
    @action(methods=["post"], detail=True, url_path="roster/preview")
    def preview(self, request: Request, pk: str) -> Response:
        """What importing this file would do. Nothing is stored."""
        return Response(services.preview_roster(self.get_object(), *self.upload(), by=user_of(request)))

    @extend_schema(responses=RosterImported)
    @action(methods=["post"], detail=True)
    def roster(self, request: Request, pk: str) -> Response:
        """Put the students of this file into the class: all of them, or none."""
        return Response(RosterImported(services.import_roster(self.get_object(), *self.upload(), by=user_of(request))))

    @extend_schema(parameters=[RosterLanguageSerializer])
    @returns_file(TABLE_SUFFIXES)
    @action(detail=True, url_path=f"roster/{file_path(TABLE_SUFFIXES)}")
    def export(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        """The present students, in a form that can be imported again."""
        classroom = self.get_object()
        header = services.EXPORT_HEADERS[parse(RosterLanguageSerializer, request.query_params)["language"]]
        return download_table(header, services.roster_rows(classroom), title=classroom.name, suffix=suffix)
