from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import IsAdministrator, user_of
from apps.accounts.serializers import retention_days_field
from apps.core.parsing import parse
from apps.exercises.models import Take
from apps.exercises.selectors import takes_visible_to
from apps.operations.failures import retry_failed
from apps.operations.retention import Removal, foresee_removal
from apps.operations.status import ServerStatus, server_status


class StatusView(APIView):
    permission_classes = [IsAdministrator]

    @extend_schema(responses=ServerStatus)
    def get(self, request: Request) -> Response:
        """Workers, queues, failed jobs, disk use, models and the last backup. With no `concerns`, all is well."""
        return Response(server_status())


class RetrySerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(max_length=50, required=False, write_only=True, help_text="Leave it out for all.")
    code = serializers.CharField(
        max_length=100, required=False, write_only=True, help_text="The cause. Leave it out for the server's faults."
    )
    queued = serializers.IntegerField(read_only=True)


class RetryView(APIView):
    permission_classes = [IsAdministrator]

    @extend_schema(request=RetrySerializer, responses=RetrySerializer)
    def post(self, request: Request) -> Response:
        """Queue again the failed jobs that the status lists."""
        return Response({"queued": retry_failed(**parse(RetrySerializer, request.data))})


class RemovalQuerySerializer(serializers.Serializer[Any]):
    days = retention_days_field(default=365)


class RemovalView(APIView):
    permission_classes = [IsAdministrator]

    @extend_schema(parameters=[RemovalQuerySerializer], responses=Removal)
    def get(self, request: Request) -> Response:
        """What the school's `retention_days` would remove today, were it this many. It changes nothing."""
        return Response(foresee_removal(**parse(RemovalQuerySerializer, request.query_params)))


class StoredTakeSerializer(serializers.ModelSerializer[Take]):
    title = serializers.CharField(source="assignment.title", read_only=True)
    size_bytes = serializers.IntegerField(source="recording.size_bytes", read_only=True)

    class Meta:
        model = Take
        fields = read_only_fields = ["id", "assignment", "title", "created_at", "size_bytes"]


class StoredTakes(generics.ListAPIView[Take]):
    """Your practice takes, the largest first. Deleting one frees its room."""

    serializer_class = StoredTakeSerializer
    queryset = Take.objects.none()

    def get_queryset(self) -> QuerySet[Take]:
        user = user_of(self.request)
        practice = takes_visible_to(user).filter(student=user, submitted_at=None, recording__size_bytes__gt=0)
        practice = practice.select_related("assignment", "recording").defer("answer", "assessment")
        return practice.order_by("-recording__size_bytes", "created_at")
