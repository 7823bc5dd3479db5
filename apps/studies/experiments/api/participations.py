from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import user_of
from apps.exercises.kinds import SUBJECTS
from apps.exercises.serializers.work import PersonSerializer
from apps.studies.experiments.selectors import participations_of
from apps.studies.experiments.services import consent
from apps.studies.models.experiments import Participant, Phase


class ParticipationSerializer(serializers.ModelSerializer[Participant]):
    title = serializers.CharField(source="study.title", read_only=True)
    information = serializers.CharField(source="study.information", read_only=True)
    owner = PersonSerializer(source="study.owner", read_only=True, allow_null=True)
    subject = serializers.ChoiceField(SUBJECTS, source="study.subject", read_only=True)
    phase = serializers.ChoiceField(Phase.values, source="study.phase", read_only=True)
    made_up = serializers.BooleanField(source="study.made_up", read_only=True)
    may_withhold_feedback = serializers.SerializerMethodField(help_text="Whether some group goes without it.")
    feedback_shown = serializers.BooleanField(
        source="arm.feedback_shown", read_only=True, allow_null=True, help_text="Your group's, once you have one."
    )

    class Meta:
        model = Participant
        fields = read_only_fields = [
            *("id", "title", "information", "owner", "subject", "phase", "made_up", "may_withhold_feedback"),
            *("consent", "minor", "guardian", "consented_at", "feedback_shown", "pre_test", "post_test"),
        ]

    def get_may_withhold_feedback(self, participant: Participant) -> bool:
        return not all(arm.feedback_shown for arm in participant.study.arms.all())


class Participations(viewsets.ReadOnlyModelViewSet[Participant]):
    """The studies that you are invited to, or have joined. `pre_test` and `post_test` are homework."""

    serializer_class = ParticipationSerializer
    pagination_class = None
    queryset = Participant.objects.none()

    def get_queryset(self) -> QuerySet[Participant]:
        own = participations_of(user_of(self.request)).order_by("-study")
        return own.select_related("study__owner", "arm").prefetch_related("study__arms")

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def consent(self, request: Request, pk: str) -> Response:
        """Agree to take part. A minor cannot, but can take back a refusal, so that their guardian may."""
        consent.give_consent(self.get_object(), actor=user_of(request))
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def withdraw(self, request: Request, pk: str) -> Response:
        """Decline, or leave at any time. Your scores leave the report and the export, and you get your feedback."""
        consent.withdraw(self.get_object(), actor=user_of(request))
        return self.retrieve(request)
