import uuid
from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.models import User
from apps.accounts.permissions import user_of
from apps.core.fields import id_field
from apps.core.limits import LIMITS
from apps.core.parsing import parse
from apps.exercises import selectors
from apps.exercises.api.feedback import ShowsFeedback
from apps.exercises.models import Assignment, Take
from apps.exercises.serializers.work import TakeSerializer, TakeSummarySerializer
from apps.exercises.services import takes as services
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.recordings.models import Recording
from apps.recordings.selectors import uploads_of

LONGEST_ANSWERING_S = LIMITS.recording_seconds
"""As for a recording, so that a page left open does not count as hours of practice."""


class TakeQuerySerializer(serializers.Serializer[Any]):
    assignment = id_field(required=False)


class NewTakeSerializer(serializers.Serializer[Any]):
    assignment = id_field()
    recording = serializers.UUIDField(
        required=False, help_text="An upload of your own. Sending it again makes no second take."
    )
    student = id_field(required=False, help_text="For a teacher: whose it is. It is submitted at once.")
    answer = serializers.DictField(required=False, help_text="For a kind that is answered on the page.")
    id = serializers.UUIDField(required=False, help_text="For an answer alone. Sending it again makes no second take.")
    answering_s = serializers.FloatField(required=False, min_value=0, help_text="How long an answer alone took.")

    def validate(self, form: dict[str, Any]) -> dict[str, Any]:
        if "recording" not in form and ("student" in form or "answer" not in form):
            raise serializers.ValidationError({"recording": self.fields["recording"].error_messages["required"]})
        return form


def _add_own(assignment: Assignment, student: User, form: dict[str, Any]) -> Take:
    if "recording" in form:
        recording = get_object_or_404(uploads_of(student), pk=form["recording"])
        return services.add_take(assignment, recording, student=student, answer=form.get("answer"))
    take_id, answering_s = form.get("id") or uuid.uuid4(), min(form.get("answering_s", 0), LONGEST_ANSWERING_S)
    return services.add_answer(assignment, form["answer"], student=student, take_id=take_id, answering_s=answering_s)


@extend_schema_view(list=extend_schema(parameters=[TakeQuerySerializer]))
class Takes(ShowsFeedback, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Take]):
    """Your own takes, and those that your students have submitted."""

    queryset = Take.objects.none()

    def get_queryset(self) -> QuerySet[Take]:
        takes = selectors.takes_visible_to(user_of(self.request)).select_related("recording__job", "job")
        if self.action == "list":
            takes = takes.filter(**parse(TakeQuerySerializer, self.request.query_params)).defer("answer", "assessment")
        return takes.order_by("-created_at")

    def get_serializer_class(self) -> type[serializers.BaseSerializer[Take]]:
        return TakeSummarySerializer if self.action == "list" else TakeSerializer

    @extend_schema(request=NewTakeSerializer)
    def create(self, request: Request) -> Response:
        user, form = user_of(request), parse(NewTakeSerializer, request.data)
        if "student" in form:
            assignment = get_object_or_404(selectors.assignments_taught_by(user), pk=form["assignment"])
            student = get_object_or_404(selectors.students_of(assignment), pk=form["student"])
            handed_in = Q(take__assignment=assignment, take__from_teacher=True)  # by an earlier try of this request
            recording = get_object_or_404(Recording, Q(pk__in=uploads_of(user)) | handed_in, pk=form["recording"])
            take = services.hand_in_for(student, assignment, recording, teacher=user)
        else:
            assignment = get_object_or_404(selectors.current_homework(user), pk=form["assignment"])
            take = _add_own(assignment, user, form)
        return Response(self.get_serializer(self.get_queryset().get(pk=take.pk)).data, 201)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        take = self.get_object()
        if job := take.job or take.conversion:
            wait_if_asked(request, job)
        return super().retrieve(request)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def submit(self, request: Request, pk: str) -> Response:
        """Hand in one of your takes. The last one submitted counts."""
        services.submit(get_object_or_404(user_of(request).takes.all(), pk=pk))
        return super().retrieve(request)

    def perform_destroy(self, instance: Take) -> None:
        services.delete_take(instance, user=user_of(self.request))
