from typing import Any

from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.accounts.permissions import IsAdministrator, user_of
from apps.accounts.privacy.archive import archive_of
from apps.accounts.privacy.erasing import erase_student
from apps.core.downloads import streamed_download
from apps.core.parsing import parse


class MyDataView(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> StreamingHttpResponse:
        """What the school holds about you: tables, assessments and recordings."""
        user = user_of(request)
        archive = archive_of(user, zone=timezone.get_current_timezone())
        return streamed_download(archive, title=f"mused-{user.username}", suffix="zip")


class ErasureSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150, help_text="The student's, typed as a confirmation.")


class Erasures(viewsets.GenericViewSet[User]):
    permission_classes = [IsAdministrator]
    queryset = User.objects.all()

    @extend_schema(request=ErasureSerializer, responses={204: None})
    @action(methods=["post"], detail=True)
    def erase(self, request: Request, pk: str) -> Response:
        """Delete a student's account with all their work and recordings, for good."""
        student, form = self.get_object(), parse(ErasureSerializer, request.data)
        erase_student(student, typed_username=form["username"], actor=user_of(request))
        return Response(status=204)
