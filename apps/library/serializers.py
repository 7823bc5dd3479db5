from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.jobs.api import JobSerializer
from apps.library.models import Import, Piece
from apps.library.selectors import may_change
from apps.library.services import FileReport
from mused_engine.score.melody import Melody


class MelodyNote(msgspec.Struct):
    onset_s: float
    duration_s: float
    pitch: float


class MelodyBar(msgspec.Struct):
    onset_s: float
    position: int


class MelodyView(msgspec.Struct):
    """The tune of a piece as it is played, or a stretch of it."""

    notes: list[MelodyNote]
    bars: list[MelodyBar]

    @classmethod
    def of(cls, melody: Melody, start_s: float = 0, end_s: float = float("inf")) -> "MelodyView":
        notes, bars = (
            rows[(rows["onset_s"] >= start_s) & (rows["onset_s"] <= end_s)].tolist()
            for rows in (melody.notes, melody.bars)
        )
        return cls([MelodyNote(*note) for note in notes], [MelodyBar(*bar) for bar in bars])


class PieceSerializer(serializers.ModelSerializer[Piece]):
    may_change = serializers.SerializerMethodField()

    class Meta:
        model = Piece
        fields = read_only_fields = [
            "id",
            "slug",
            "title",
            "subtitle",
            "credits",
            "collection",
            "shared",
            "version",
            "duration_s",
            "updated_at",
            "may_change",
        ]

    def get_may_change(self, piece: Piece) -> bool:
        return may_change(self.context["request"].user, piece)


class PieceDetailSerializer(PieceSerializer):
    melody = serializers.SerializerMethodField()

    class Meta(PieceSerializer.Meta):
        fields = read_only_fields = [*PieceSerializer.Meta.fields, "melody"]

    @extend_schema_field(MelodyView)  # type: ignore[arg-type]
    def get_melody(self, piece: Piece) -> MelodyView:
        return MelodyView.of(piece.latest_version().melody)


class PieceQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=200)


@extend_schema_field(FileReport)  # type: ignore[arg-type]
class FileReportField(serializers.ReadOnlyField):
    pass


class ImportSerializer(serializers.ModelSerializer[Import]):
    job = JobSerializer(read_only=True)
    report = serializers.ListField(child=FileReportField(), read_only=True)

    class Meta:
        model = Import
        fields = read_only_fields = ["id", "job", "report"]


class NewImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    shared = serializers.BooleanField(default=True)
