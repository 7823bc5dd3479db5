from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.classrooms.models import Classroom
from apps.core.fields import MomentField, NoticeField
from apps.exercises.kinds import KINDS, Casting
from apps.exercises.models import Assignment, OwnPart
from apps.exercises.serializers.work import PersonSerializer, WorkSummarySerializer
from apps.exercises.services.takes import obstacle_in_standing
from apps.library.models import Version
from apps.recordings.api import DocumentSerializer, RecordingSerializer
from mused_engine.errors import Notice


class CriterionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    points = serializers.FloatField(min_value=0.5, max_value=1000)


class ClassNameSerializer(serializers.ModelSerializer[Classroom]):
    class Meta:
        model = Classroom
        fields = read_only_fields = ["id", "name"]


class SetVersionSerializer(serializers.ModelSerializer[Version]):
    class Meta:
        model = Version
        fields = read_only_fields = ["id", "piece", "number"]


TERMS = [
    "classroom",
    "kind",
    "title",
    "instructions",
    "version",
    "part",
    "line",
    "first_bar",
    "last_bar",
    "speed",
    "options",
    "model_recording",
    "backing_track",
    "documents",
    "rubric",
    "opens_at",
    "due_at",
    "accepts_late",
    "max_attempts",
]


class AssignmentTermsSerializer(serializers.ModelSerializer[Assignment]):
    """What both a teacher and a student are told."""

    classroom = ClassNameSerializer(read_only=True)
    kind = serializers.ChoiceField(list(KINDS), read_only=True)
    version = SetVersionSerializer(read_only=True, allow_null=True)
    options = serializers.DictField(read_only=True)
    model_recording = RecordingSerializer(read_only=True, allow_null=True)
    backing_track = RecordingSerializer(read_only=True, allow_null=True)
    documents = DocumentSerializer(read_only=True, many=True)
    rubric = CriterionSerializer(read_only=True, many=True)

    class Meta:
        model = Assignment
        fields = read_only_fields = ["id", *TERMS, "other_hand"]


class AssignmentSerializer(AssignmentTermsSerializer):
    student = PersonSerializer(read_only=True, allow_null=True)
    submitted = serializers.IntegerField(read_only=True)
    to_mark = serializers.IntegerField(read_only=True)

    class Meta(AssignmentTermsSerializer.Meta):
        fields = read_only_fields = [*AssignmentTermsSerializer.Meta.fields, "group", "student", "submitted", "to_mark"]


class HomeworkSerializer(AssignmentTermsSerializer):
    """An assignment that has been through `with_own_standing`."""

    is_current = serializers.BooleanField(read_only=True, help_text="Whether the student may still practise it.")
    work = serializers.SerializerMethodField()
    attempts = serializers.SerializerMethodField(help_text="How many are used.")
    obstacle = serializers.SerializerMethodField(help_text="Why nothing can be submitted now.")
    feedback_shown = serializers.SerializerMethodField()
    section = serializers.SerializerMethodField(help_text="Theirs, if `part` and `line` were dealt out by section.")
    no_part = serializers.SerializerMethodField(help_text="Why they were dealt none, and so cannot record.")

    class Meta(AssignmentTermsSerializer.Meta):
        fields = read_only_fields = [
            *AssignmentTermsSerializer.Meta.fields,
            "is_current",
            "work",
            "attempts",
            "obstacle",
            "feedback_shown",
            "blind",
            "section",
            "no_part",
        ]

    @cached_property
    def castings(self) -> dict[str, Casting]:
        return {name: kind.casting(self.context["request"].user) for name, kind in KINDS.items() if kind.casting}

    def dealt(self, homework: Assignment) -> OwnPart | Notice | None:
        return self.castings[homework.kind](homework) if KINDS[homework.kind].casting else None

    def to_representation(self, instance: Assignment) -> dict[str, Any]:
        own = self.dealt(instance)
        place = {"part": own.part, "line": own.line} if isinstance(own, OwnPart) else {}
        return super().to_representation(instance) | place

    def get_section(self, homework: Assignment) -> str | None:
        return own.section if isinstance(own := self.dealt(homework), OwnPart) else None

    @extend_schema_field(NoticeField(allow_null=True))
    def get_no_part(self, homework: Assignment) -> Notice | None:
        return own if isinstance(own := self.dealt(homework), Notice) else None

    @cached_property
    def work_serializer(self) -> WorkSummarySerializer:
        return WorkSummarySerializer(context=self.context)

    @extend_schema_field(WorkSummarySerializer(allow_null=True))
    def get_work(self, homework: Any) -> Any:
        return next(map(self.work_serializer.to_representation, homework.own_work), None)

    def get_attempts(self, homework: Any) -> int:
        return len(homework.own_attempts)

    @extend_schema_field(NoticeField(allow_null=True))
    def get_obstacle(self, homework: Any) -> Notice | None:
        return obstacle_in_standing(homework)

    def get_feedback_shown(self, homework: Any) -> bool:
        return bool(self.context["view"].gate.is_open(homework.pk))


class NewAssignmentSerializer(serializers.ModelSerializer[Assignment]):
    """A time without an offset is in the school's time zone."""

    kind = serializers.ChoiceField(list(KINDS))
    speed = serializers.FloatField(
        min_value=0.25, max_value=2, required=False, help_text="As a share of the written tempo."
    )
    options = serializers.DictField(required=False, help_text='Such as {"tolerance_cents": 40, "tuning": "D"}.')
    rubric = serializers.ListField(child=CriterionSerializer(), max_length=30, required=False)
    opens_at = MomentField(required=False)
    due_at = MomentField(required=False, allow_null=True)

    class Meta:
        model = Assignment
        fields = [*TERMS, "group", "student"]
        extra_kwargs = {
            **{name: {"min_value": 1, "max_value": 30_000} for name in ("first_bar", "last_bar", "max_attempts")},
            **{name: {"max_value": 30_000} for name in ("part", "line")},
        }


class AssignmentChangeSerializer(NewAssignmentSerializer):
    class Meta(NewAssignmentSerializer.Meta):
        fields = [name for name in NewAssignmentSerializer.Meta.fields if name != "classroom"]

    def validate_rubric(self, rubric: Any) -> Any:
        whole = CriterionSerializer(data=rubric, many=True)  # A PATCH would let a criterion leave its points out.
        whole.is_valid(raise_exception=True)
        return rubric
