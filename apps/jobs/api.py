from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import user_of
from apps.core.fields import NoticeField
from apps.core.parsing import parse
from apps.jobs import selectors, services
from apps.jobs.health import check_health
from apps.jobs.models import Job
from apps.jobs.waiting import LONGEST_WAIT_S, wait_for


class JobSerializer(serializers.ModelSerializer[Job]):
    error = NoticeField(allow_null=True)

    class Meta:
        model = Job
        fields = read_only_fields = ["id", "kind", "state", "progress", "error", "created_at", "ended_at"]


class WaitSerializer(serializers.Serializer[Any]):
    wait = serializers.BooleanField(default=False, help_text=f"Answer when the job ends, or after {LONGEST_WAIT_S} s.")


def wait_if_asked(request: Request, job: Job) -> None:
    if parse(WaitSerializer, request.query_params)["wait"]:
        wait_for(job)


class Jobs(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Job]):
    """Your background work."""

    serializer_class = JobSerializer
    queryset = Job.objects.none()

    def get_queryset(self) -> QuerySet[Job]:
        return selectors.jobs_visible_to(user_of(self.request))

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop a job so that it saves nothing. One that has already ended stays as it is."""
        services.cancel(self.get_object())
        return self.retrieve(request)


class HealthSerializer(serializers.Serializer[Any]):
    status = serializers.CharField()


class HealthView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(responses=HealthSerializer)
    def get(self, request: Request) -> Response:
        """200 when the database answers and each lane has a worker, otherwise 503."""
        check_health()
        return Response({"status": "ok"})
