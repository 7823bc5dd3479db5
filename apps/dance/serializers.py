from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.fields import id_field, struct_field
from apps.dance.comparing import ORDERS
from apps.dance.findings import TrackFindings, findings_of
from apps.dance.models import Track
from apps.dance.models.tracks import MAX_TITLE_LENGTH
from apps.dance.vocabularies.track_tags import ShownTag, shown_tags
from apps.jobs.api import JobSerializer
from apps.library.selectors import may_change
from apps.recordings.api import RecordingSerializer
from mused_engine.dance.corrections import Corrections
from mused_engine.dance.counts import Chart, chart_of

SUMMARY = ["duration_s", "tempo_bpm", "beats_per_bar", "key", "form", "style", "style_is_guess"]


class TrackSerializer(serializers.ModelSerializer[Track]):
    job = JobSerializer(read_only=True, allow_null=True)
    form = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="The sections' names.")

    class Meta:
        model = Track
        fields = read_only_fields = ["id", "title", "shared", "created_at", "job", *SUMMARY]


class TrackRowSerializer(TrackSerializer):
    tags = serializers.SerializerMethodField()

    class Meta(TrackSerializer.Meta):
        fields = read_only_fields = [*TrackSerializer.Meta.fields, "tags"]

    @extend_schema_field(serializers.ListField(child=struct_field(ShownTag)))
    def get_tags(self, track: Track) -> list[ShownTag]:
        return shown_tags(track)


class TrackAnalysis(msgspec.Struct, frozen=True):
    chart: Chart
    findings: TrackFindings
    corrections: Corrections


class TrackDetailSerializer(TrackSerializer):
    recording = RecordingSerializer(read_only=True, allow_null=True)
    analysis = serializers.SerializerMethodField(allow_null=True, help_text="Null until the first job is done.")
    may_change = serializers.SerializerMethodField()
    mine = serializers.SerializerMethodField(help_text="Only its owner makes a track private or school-wide.")

    class Meta(TrackSerializer.Meta):
        fields = read_only_fields = [
            *TrackSerializer.Meta.fields,
            *("recording", "analysis", "revision", "melody_piece", "may_change", "mine"),
        ]

    @extend_schema_field(TrackAnalysis)  # type: ignore[arg-type]
    def get_analysis(self, track: Track) -> TrackAnalysis | None:
        elements, settled = track.elements, track.settled
        return TrackAnalysis(chart_of(elements, settled), findings_of(elements, settled), settled) if elements else None

    def get_may_change(self, track: Track) -> bool:
        return may_change(self.context["request"].user, track)

    def get_mine(self, track: Track) -> bool:
        return bool(track.owner_id == self.context["request"].user.pk)


class TrackQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=200, help_text="Of the title, or its pinyin.")
    order = serializers.ChoiceField([sign + name for name in ORDERS for sign in ("", "-")], default="-added")
    like = serializers.UUIDField(required=False, help_text="Only this track and those most like it, in that order.")
    style = serializers.CharField(required=False)  # type: ignore[assignment]
    tag = id_field(required=False, help_text="A label's id.")
    metre = serializers.ChoiceField([2, 3, 4, 6], required=False)
    sections = serializers.IntegerField(required=False, min_value=1, max_value=1000)
    slowest_bpm = serializers.IntegerField(required=False, min_value=0, max_value=10_000)
    fastest_bpm = serializers.IntegerField(required=False, min_value=0, max_value=10_000)
    shortest_s = serializers.IntegerField(required=False, min_value=0, max_value=100_000)
    longest_s = serializers.IntegerField(required=False, min_value=0, max_value=100_000)


class TrackEditSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=MAX_TITLE_LENGTH)
    shared = serializers.BooleanField(default=True)


class NewTrackSerializer(TrackEditSerializer):
    recording = serializers.UUIDField(required=False, help_text="An upload of yours. Give this or `piece`.")
    piece = id_field(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("recording" in attrs) == ("piece" in attrs):
            raise serializers.ValidationError("Give either a recording or a piece.")
        return attrs


class NewScoreTrackSerializer(TrackEditSerializer):
    file = serializers.FileField()


class Correcting(msgspec.Struct, frozen=True):
    based_on: int  # the track's `revision` when it was read
    corrections: Corrections
