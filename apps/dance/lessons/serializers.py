from typing import Any

from rest_framework import serializers

from apps.core.limits import LIMITS
from apps.dance.models import Cut, Lesson
from apps.dance.models.tracks import MAX_TITLE_LENGTH
from apps.jobs.api import JobSerializer
from apps.recordings.api import RecordingSerializer
from mused_engine.classify.results import SEGMENT_METHODS, SOUND_CLASSES


class LessonTitleSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=MAX_TITLE_LENGTH)


class NewLessonSerializer(LessonTitleSerializer):
    recording = serializers.UUIDField(help_text="An upload whose purpose was `lesson`.")


class NewCutSerializer(LessonTitleSerializer):
    start_s = serializers.FloatField(min_value=0, max_value=LIMITS.lesson_seconds)
    end_s = serializers.FloatField(min_value=0, help_text="A time past the lesson's end means its end.")


class SegmentingSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(SEGMENT_METHODS, default=SEGMENT_METHODS[0])


class LessonSegmentSerializer(serializers.Serializer[Any]):
    start_s = serializers.FloatField()
    end_s = serializers.FloatField()
    label = serializers.ChoiceField(SOUND_CLASSES)  # type: ignore[assignment]


class CutSerializer(serializers.ModelSerializer[Cut]):
    job = JobSerializer(read_only=True)
    track = serializers.UUIDField(source="track_id", read_only=True, allow_null=True, help_text="Once `job` is done.")

    class Meta:
        model = Cut
        fields = read_only_fields = ["id", "title", "start_s", "end_s", "job", "track"]


class LessonSerializer(serializers.ModelSerializer[Lesson]):
    job = JobSerializer(read_only=True)
    recording = RecordingSerializer(read_only=True)

    class Meta:
        model = Lesson
        fields = read_only_fields = ["id", "title", "created_at", "job", "recording"]


class LessonDetailSerializer(LessonSerializer):
    segments = LessonSegmentSerializer(many=True, read_only=True)
    cuts = CutSerializer(many=True, read_only=True)

    class Meta(LessonSerializer.Meta):
        fields = read_only_fields = [*LessonSerializer.Meta.fields, "segments", "method", "method_version", "cuts"]
