"""The music itself."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import user_of
from apps.library.models import Version
from apps.library.selectors import pieces_visible_to
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet


class Versions(viewsets.GenericViewSet[Version]):
    queryset = Version.objects.none()

    def get_queryset(self) -> QuerySet[Version]:
        return Version.objects.filter(piece__in=pieces_visible_to(user_of(self.request)))

    @extend_schema(responses=Sheet)
    @action(detail=True)
    def sheet(self, request: Request, pk: str) -> Response:
        """What the jianpu renderer draws."""
        return Response(sheet_of(self.get_object().score))
