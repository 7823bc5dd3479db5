from collections import defaultdict
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.accounts.permissions import Teaches, user_of
from apps.classrooms.selectors import active_enrolments, classrooms_taught_by
from apps.core.parsing import parse
from apps.exercises.feedback import FeedbackGate, subjects_withheld_from
from apps.exercises.kinds import SUBJECTS
from apps.exercises.models import FeedbackPolicy
from apps.exercises.services.policies import set_feedback_policy


class ShowsFeedback(APIView):
    # For a view whose serializers hold automatic results. Without it they fail, and so show nothing.

    @cached_property
    def gate(self) -> FeedbackGate:
        return FeedbackGate(user_of(self.request))

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if request.user.is_authenticated:
            self.gate.record()
        return super().finalize_response(request, response, *args, **kwargs)


def _subjects(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(SUBJECTS), **options)


class WithheldSerializer(serializers.Serializer[Any]):
    withheld = _subjects()


class OwnFeedbackView(APIView):
    @extend_schema(responses=WithheldSerializer)
    def get(self, request: Request) -> Response:
        """The subjects in which you get no automatic feedback, so that a page leaves out its live pitch."""
        return Response({"withheld": subjects_withheld_from(user_of(request))})


class FeedbackChangeSerializer(serializers.Serializer[Any]):
    withheld = serializers.BooleanField(help_text="Whether automatic feedback is kept from the student.")
    subjects = _subjects(default=SUBJECTS, allow_empty=False, help_text="By default, all.")


class FeedbackPolicySerializer(serializers.Serializer[Any]):
    student = serializers.IntegerField()
    withheld = serializers.BooleanField(help_text="Whether a teacher withholds automatic feedback in any subject.")
    subjects = _subjects(help_text="Those in which a teacher withholds it.")
    set_by_study = _subjects(help_text="Those in which a study decides. Which way is not told: it names the group.")


class FeedbackPolicies(viewsets.GenericViewSet[User]):
    """Of the students in your classes, by their id."""

    permission_classes = [Teaches]
    serializer_class = FeedbackPolicySerializer
    pagination_class = None
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        enrolments = active_enrolments().filter(classroom__in=classrooms_taught_by(user_of(self.request)))
        return User.objects.filter(pk__in=enrolments.values("student"))

    def list(self, request: Request) -> Response:
        return Response(_policies_of(self.get_queryset()))

    @extend_schema(request=FeedbackChangeSerializer)
    def update(self, request: Request, pk: str) -> Response:
        student = self.get_object()
        set_feedback_policy(student, actor=user_of(request), **parse(FeedbackChangeSerializer, request.data))
        return Response(_policies_of(User.objects.filter(pk=student.pk))[0])


def _policies_of(students: QuerySet[User]) -> list[dict[str, Any]]:
    by_teacher: dict[int, list[str]] = defaultdict(list)
    by_study: dict[int, list[str]] = defaultdict(list)
    for policy in FeedbackPolicy.objects.filter(student__in=students).order_by("subject"):
        (by_study if policy.by_study else by_teacher)[policy.student_id].append(policy.subject)
    return [
        {"student": pk, "withheld": bool(by_teacher[pk]), "subjects": by_teacher[pk], "set_by_study": by_study[pk]}
        for pk in students.values_list("pk", flat=True)
    ]
