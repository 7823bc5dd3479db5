from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.fields import id_field
from apps.exercises.serializers.work import PersonSerializer
from apps.jobs.api import JobSerializer
from apps.singing.choir.models import Mix, MixedTake, Stem, VocalRange
from apps.singing.choir.selectors import counted_takes
from mused_engine.singing.choir.vocal_range import READINGS_PER_S
from mused_engine.singing.choir.voices import VOICES

LONGEST_SWEEP_S = 60


class PlacingSerializer(serializers.Serializer[Any]):
    student = id_field()
    voice = serializers.ChoiceField(VOICES, allow_null=True)


class PlacingsSerializer(serializers.Serializer[Any]):
    singers = serializers.ListField(child=PlacingSerializer())


def _readings() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=127, allow_null=True),
        max_length=LONGEST_SWEEP_S * READINGS_PER_S,
        help_text=f"MIDI numbers, {READINGS_PER_S} a second, with null where there is no pitch.",
    )


class SweepsSerializer(serializers.Serializer[Any]):
    downward = _readings()
    upward = _readings()


class VocalRangeSerializer(serializers.ModelSerializer[VocalRange]):
    class Meta:
        model = VocalRange
        fields = read_only_fields = ["lowest", "highest", "found_at"]


class OwnRangeSerializer(serializers.Serializer[Any]):
    range = VocalRangeSerializer(allow_null=True)
    live_pitch = serializers.BooleanField(help_text="Whether you may be shown your pitch as you sing.")


class StemSerializer(serializers.ModelSerializer[Stem]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Stem
        fields = read_only_fields = ["section", "url"]

    def get_url(self, stem: Stem) -> str:
        return reverse("stem-audio", args=[stem.pk])


class MixedTakeSerializer(serializers.ModelSerializer[MixedTake]):
    student = PersonSerializer(source="take.student", read_only=True)

    class Meta:
        model = MixedTake
        fields = read_only_fields = ["student", "left_out", "moved_cents"]


class MixSerializer(serializers.ModelSerializer[Mix]):
    job = JobSerializer(read_only=True, allow_null=True)
    stems = StemSerializer(read_only=True, many=True)
    singers = serializers.SerializerMethodField()
    newer_takes = serializers.SerializerMethodField(help_text="How many have been submitted since.")

    class Meta:
        model = Mix
        fields = read_only_fields = ["id", "job", "duration_s", "key", "stems", "singers", "newer_takes"]

    @extend_schema_field(MixedTakeSerializer(many=True))
    def get_singers(self, mix: Mix) -> Any:
        singers = mix.singers.select_related("take__student").defer("take__assessment")
        return MixedTakeSerializer(singers.order_by("take__student__username"), many=True).data

    def get_newer_takes(self, mix: Mix) -> int:
        return counted_takes(mix.assignment).exclude(pk__in=mix.singers.values("take")).count()


class VirtualChoirSerializer(serializers.Serializer[Any]):
    mix = MixSerializer(allow_null=True)
