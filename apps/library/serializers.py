from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.models import Language
from apps.core.fields import struct_field
from apps.jobs.api import JobSerializer
from apps.library.models import Import, Piece, Scoring, Version
from apps.library.selectors import may_change
from apps.library.services import FileReport
from mused_engine.score import folk


class PieceSerializer(serializers.ModelSerializer[Piece]):
    may_change = serializers.SerializerMethodField()
    mine = serializers.SerializerMethodField(help_text="Only its owner makes a piece private or school-wide.")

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
            "key",
            "metre",
            "scoring",
            "updated_at",
            "may_change",
            "mine",
        ]

    def get_mine(self, piece: Piece) -> bool:
        return bool(piece.owner_id == self.context["request"].user.pk)

    def get_may_change(self, piece: Piece) -> bool:
        return may_change(self.context["request"].user, piece)


class VersionSerializer(serializers.ModelSerializer[Version]):
    class Meta:
        model = Version
        fields = read_only_fields = ["id", "number", "created_at"]


class PieceDetailSerializer(PieceSerializer):
    versions = serializers.SerializerMethodField(help_text="The latest first.")

    class Meta(PieceSerializer.Meta):
        fields = read_only_fields = [*PieceSerializer.Meta.fields, "versions"]

    @extend_schema_field(VersionSerializer(many=True))
    def get_versions(self, piece: Piece) -> Any:
        return VersionSerializer(
            piece.versions.order_by("-number").only("piece", "number", "created_at"), many=True
        ).data


class PieceQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="Words of the title, its pinyin, credits or lyrics."
    )
    order = serializers.ChoiceField(["title", "newest"], default="title")
    language = serializers.ChoiceField(
        Language.choices, default=Language.CHINESE, help_text="Which of a starter tune's two names it is sorted by."
    )
    mine = serializers.BooleanField(default=False)
    collection = serializers.CharField(required=False)
    key = serializers.CharField(required=False)
    metre = serializers.CharField(required=False)
    scoring = serializers.ChoiceField(Scoring.choices, required=False)


class PieceFiltersSerializer(serializers.Serializer[Any]):
    collection = serializers.ListField(child=serializers.CharField())
    key = serializers.ListField(child=serializers.CharField())
    metre = serializers.ListField(child=serializers.CharField())
    scoring = serializers.ListField(child=serializers.ChoiceField(Scoring.choices))


STUDENTS_JIANPU_LENGTH = 20_000
"""Characters. Students write only tunes that they sang, and a minute of singing takes a tenth of this."""


class JianpuSerializer(serializers.Serializer[Any]):
    jianpu = serializers.CharField(trim_whitespace=False, allow_blank=True)


class NewPieceSerializer(JianpuSerializer):
    shared = serializers.BooleanField(default=False)


class EditSerializer(JianpuSerializer):
    based_on = serializers.IntegerField(help_text="The number of the latest version when editing began.")


class SharingSerializer(serializers.Serializer[Any]):
    shared = serializers.BooleanField()


class AcceptanceSerializer(serializers.Serializer[Any]):
    name = serializers.ChoiceField([collection.name for collection in folk.COLLECTIONS])
    accept_terms = serializers.ChoiceField([True], help_text="That the school's use is within the collection's terms.")


class ImportSerializer(serializers.ModelSerializer[Import]):
    job = JobSerializer(read_only=True)
    report = serializers.ListField(child=struct_field(FileReport), read_only=True)

    class Meta:
        model = Import
        fields = read_only_fields = ["id", "job", "report"]


class NewImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    shared = serializers.BooleanField(default=True)
