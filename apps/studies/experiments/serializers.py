from typing import Any

from rest_framework import serializers

from apps.core.fields import id_field
from apps.exercises.kinds import SUBJECTS
from apps.exercises.models import Assignment
from apps.exercises.serializers.assignments import (
    AssignmentTermsSerializer,
    ClassNameSerializer,
    NewAssignmentSerializer,
)
from apps.exercises.serializers.work import PersonSerializer
from apps.studies.models.experiments import Allocation, Arm, Scheme, Study

MOST_ARMS = 8
SET_BY_THE_STUDY = {"classroom", "title", "group", "student", "opens_at", "due_at", "accepts_late"}
DESIGN = ["title", "information", "subject", "minors", "scheme", "outcome", "indicator", "effect_size"]


class StudyTestSerializer(AssignmentTermsSerializer):
    class Meta:
        model = Assignment
        fields = read_only_fields = [
            name for name in AssignmentTermsSerializer.Meta.fields if name not in {"id", *SET_BY_THE_STUDY}
        ]


class NewStudyTestSerializer(NewAssignmentSerializer):
    """The exercise that is set as both tests."""

    class Meta(NewAssignmentSerializer.Meta):
        fields = [name for name in NewAssignmentSerializer.Meta.fields if name not in SET_BY_THE_STUDY]


class ArmSerializer(serializers.ModelSerializer[Arm]):
    """`classrooms` or `groups` say who is in it, and only where existing groups are compared."""

    class Meta:
        model = Arm
        fields = ["id", "name", "feedback_shown", "classrooms", "groups"]


class AllocationSerializer(serializers.ModelSerializer[Allocation]):
    drawn_by = PersonSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Allocation
        fields = read_only_fields = ["seed", "by_class", "drawn_by", "drawn_at"]


class StudyDesignSerializer(serializers.ModelSerializer[Study]):
    subject = serializers.ChoiceField(SUBJECTS, help_text="In which the groups' conditions hold.")
    effect_size = serializers.FloatField(min_value=0.05, max_value=5, default=0.5)
    arms = serializers.ListField(
        child=ArmSerializer(), min_length=2, max_length=MOST_ARMS, help_text="The first is the control."
    )
    test = NewStudyTestSerializer(allow_null=True, default=None, help_text="Null if the scores are imported.")

    class Meta:
        model = Study
        fields = [*DESIGN, "classrooms", "arms", "test"]


class StudySerializer(serializers.ModelSerializer[Study]):
    owner = PersonSerializer(read_only=True, allow_null=True)
    subject = serializers.ChoiceField(SUBJECTS, read_only=True)
    classrooms = ClassNameSerializer(read_only=True, many=True)
    arms = ArmSerializer(read_only=True, many=True)
    test = StudyTestSerializer(read_only=True, allow_null=True)
    allocation = AllocationSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Study
        fields = read_only_fields = [
            *("id", "owner", *DESIGN, "classrooms", "arms", "test", "made_up"),
            *("phase", "allocation", "created_at", "ended_at", "rescored", "scored_by"),
        ]


class PowerQuerySerializer(serializers.Serializer[Any]):
    units = serializers.IntegerField(min_value=0, max_value=100_000, required=False, help_text="Students or classes.")
    effect_size = serializers.FloatField(min_value=0.05, max_value=5, required=False)
    correlation = serializers.FloatField(min_value=0, max_value=0.95, required=False, help_text="Of the two tests.")
    icc = serializers.FloatField(min_value=0, max_value=0.95, required=False, help_text="Variance between classes.")


class DraftPowerQuerySerializer(PowerQuerySerializer):
    classrooms = serializers.ListField(child=id_field(), max_length=500, default=list)
    groups = serializers.ListField(child=id_field(), max_length=500, default=list, help_text="If they are compared.")
    arms = serializers.IntegerField(min_value=2, max_value=MOST_ARMS, default=2)
    scheme = serializers.ChoiceField(Scheme.values, default=Scheme.STUDENT)
