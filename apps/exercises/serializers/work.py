from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.models import LogEntry, User
from apps.exercises.feedback import is_set_by_study
from apps.exercises.models import Comment, Take, Work
from apps.exercises.selectors import takes_visible_to
from apps.jobs.api import JobSerializer
from apps.recordings.api import RecordingSerializer
from mused_engine.assessment import Assessment


class PersonSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ["id", "username", "name"]


class AutomaticResultField(serializers.ReadOnlyField):
    """The only way in which a take's automatic result leaves: null for a student whose feedback is withheld."""

    def get_attribute(self, instance: Take | Work) -> Any:
        take = instance.take if isinstance(instance, Work) else instance
        result = super().get_attribute(instance)
        return result if result is not None and self.context["view"].gate.lets_through(take) else None


@extend_schema_field(float)
class AutoScoreField(AutomaticResultField):
    pass


@extend_schema_field(Assessment)  # type: ignore[arg-type]
class AssessmentField(AutomaticResultField):
    pass


class TakeSummarySerializer(serializers.ModelSerializer[Take]):
    recording = RecordingSerializer(read_only=True, allow_null=True)
    job = JobSerializer(read_only=True, allow_null=True)
    auto_score = AutoScoreField(allow_null=True)

    class Meta:
        model = Take
        fields = read_only_fields = [
            "id",
            "assignment",
            "recording",
            "job",
            "auto_score",
            "created_at",
            "submitted_at",
            "from_teacher",
            "section",
            "part",
            "line",
        ]


class TakeSerializer(TakeSummarySerializer):
    answer = serializers.DictField(read_only=True, allow_null=True)
    assessment = AssessmentField(allow_null=True)

    class Meta(TakeSummarySerializer.Meta):
        fields = read_only_fields = [*TakeSummarySerializer.Meta.fields, "answer", "assessment"]


class CommentSerializer(serializers.ModelSerializer[Comment]):
    author = PersonSerializer(read_only=True, allow_null=True)
    bar = serializers.IntegerField(min_value=1, max_value=10**6, allow_null=True, default=None)
    time_s = serializers.FloatField(min_value=0, allow_null=True, default=None, help_text="In the take.")

    class Meta:
        model = Comment
        fields = ["id", "author", "text", "bar", "time_s", "take", "created_at"]
        read_only_fields = ["take"]


class WorkSummarySerializer(serializers.ModelSerializer[Work]):
    student = PersonSerializer(read_only=True)
    late = serializers.BooleanField(read_only=True)
    auto_score = AutoScoreField(source="take.auto_score", allow_null=True)
    rubric_points = serializers.ListField(child=serializers.FloatField(), read_only=True)
    watched = serializers.DictField(child=serializers.FloatField(), read_only=True)

    class Meta:
        model = Work
        fields = read_only_fields = [
            "id",
            "assignment",
            "student",
            "stage",
            "take",
            "handed_in_at",
            "late",
            "auto_score",
            "mark",
            "rubric_points",
            "watched",
            "marked_at",
        ]


class WorkSerializer(WorkSummarySerializer):
    takes = serializers.SerializerMethodField(help_text="Those that were submitted, the latest first.")
    comments = serializers.SerializerMethodField()
    in_study = serializers.SerializerMethodField(
        help_text="A study decides whether the student sees the automatic score, so do not copy it into the mark."
    )

    class Meta(WorkSummarySerializer.Meta):
        fields = read_only_fields = [*WorkSummarySerializer.Meta.fields, "takes", "comments", "in_study"]

    def get_in_study(self, work: Work) -> bool:
        return is_set_by_study(work.student, work.assignment)

    @extend_schema_field(TakeSerializer(many=True))
    def get_takes(self, work: Work) -> Any:
        takes = takes_visible_to(self.context["request"].user).filter(assignment=work.assignment, student=work.student)
        submitted = takes.exclude(submitted_at=None).select_related("recording__job", "job").order_by("-submitted_at")
        return TakeSerializer(submitted, many=True, context=self.context).data

    @extend_schema_field(CommentSerializer(many=True))
    def get_comments(self, work: Work) -> Any:
        return CommentSerializer(work.comments.select_related("author").order_by("pk"), many=True).data


class LogEntrySerializer(serializers.ModelSerializer[LogEntry]):
    actor = PersonSerializer(read_only=True, allow_null=True)
    details = serializers.DictField(read_only=True)

    class Meta:
        model = LogEntry
        fields = read_only_fields = ["id", "action", "actor", "details", "created_at"]
