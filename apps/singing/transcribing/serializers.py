import uuid
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.jobs.api import JobSerializer
from apps.library.serializers import STUDENTS_JIANPU_LENGTH
from apps.recordings.api import RecordingSerializer
from apps.singing.transcribing.models import Transcript
from apps.singing.transcribing.services import TITLE_LENGTH
from apps.singing.transcribing.writing import Hearing, hearing_of


class TranscriptSummarySerializer(serializers.ModelSerializer[Transcript]):
    job = JobSerializer(read_only=True)
    recording = RecordingSerializer(read_only=True)

    class Meta:
        model = Transcript
        fields = read_only_fields = ["id", "created_at", "title", "job", "recording"]


class TranscriptSerializer(TranscriptSummarySerializer):
    hearing = serializers.SerializerMethodField(allow_null=True, help_text="Null until the job is done.")

    class Meta(TranscriptSummarySerializer.Meta):
        fields = read_only_fields = [*TranscriptSummarySerializer.Meta.fields, "method", "hearing"]

    @extend_schema_field(Hearing)  # type: ignore[arg-type]
    def get_hearing(self, transcript: Transcript) -> Hearing | None:
        return hearing_of(transcript)


class NewTranscriptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=uuid.uuid4, help_text="Choose it yourself, and a retry makes no duplicate.")
    file = serializers.FileField(allow_empty_file=True)
    title = serializers.CharField(max_length=TITLE_LENGTH, default="Untitled")


class TuneMetreSerializer(serializers.Serializer[Any]):
    beats = serializers.IntegerField(min_value=1, max_value=12)
    unit = serializers.ChoiceField([2, 4, 8])


class NewTuneCorrectionsSerializer(serializers.Serializer[Any]):
    """Whatever is left out is estimated."""

    key = serializers.IntegerField(min_value=-7, max_value=7, required=False, help_text="Sharps, or flats if negative.")
    tempo_bpm = serializers.IntegerField(min_value=30, max_value=300, required=False)
    metre = TuneMetreSerializer(required=False)
    pickup_beats = serializers.FloatField(min_value=0, max_value=24, required=False, help_text="In quarter notes.")

    def validate_pickup_beats(self, beats: float) -> float:
        """To the nearest sixteenth note, so that it can be written."""
        return round(4 * beats) / 4


class TranscriptChangeSerializer(serializers.ModelSerializer[Transcript]):
    corrections = NewTuneCorrectionsSerializer(required=False, help_text="They replace the earlier ones.")
    edited = serializers.CharField(
        max_length=STUDENTS_JIANPU_LENGTH,
        trim_whitespace=False,
        allow_blank=True,
        required=False,
        help_text="Jianpu text of your own. Empty goes back to what was heard.",
    )

    class Meta:
        model = Transcript
        fields = ["title", "method", "corrections", "edited"]
        extra_kwargs = {"title": {"required": False}}
