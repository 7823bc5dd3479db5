import uuid
from functools import cached_property
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.fields import NoticeField, id_field
from apps.exercises.feedback import sees_automatic_feedback
from apps.humming.models import Contour, Match, Search
from apps.jobs.api import JobSerializer
from apps.jobs.models import State
from apps.library.selectors import pieces_visible_to
from apps.library.serializers import PieceSerializer, VersionSerializer
from apps.recordings.api import RecordingSerializer
from mused_engine.errors import Notice
from mused_engine.score.melody import Melody
from mused_engine.search.methods.names import HUM_METHODS

CONTEXT_S = 4
"""How much of the tune is sent on either side of a match: enough to complete its first and last bars."""

MATCH_GONE = Notice("match_gone", "The piece that matched is no longer in the library.")


class MelodyNote(msgspec.Struct):
    onset_s: float
    duration_s: float
    pitch: float


class MelodyBar(msgspec.Struct):
    onset_s: float
    position: int


class MelodyView(msgspec.Struct):
    """A stretch of a piece's tune, as it is played."""

    notes: list[MelodyNote]
    bars: list[MelodyBar]

    @classmethod
    def of(cls, melody: Melody, start_s: float, end_s: float) -> "MelodyView":
        notes, bars = (
            rows[(rows["onset_s"] >= start_s) & (rows["onset_s"] <= end_s)].tolist()
            for rows in (melody.notes, melody.bars)
        )
        return cls([MelodyNote(*note) for note in notes], [MelodyBar(*bar) for bar in bars])


class MatchSerializer(serializers.ModelSerializer[Match]):
    piece = PieceSerializer(source="version.piece", read_only=True)
    version = VersionSerializer(read_only=True, help_text="The one that matched, which may no longer be the latest.")
    duplicates = serializers.SerializerMethodField(help_text="Other copies of the same tune.")
    melody = serializers.SerializerMethodField()
    contour = serializers.SerializerMethodField(help_text="Empty while your feedback on singing is withheld.")

    class Meta:
        model = Match
        fields = read_only_fields = [
            "rank",
            "piece",
            "version",
            "duplicates",
            "score",
            "bar",
            "start_s",
            "end_s",
            "melody",
            "contour",
        ]

    @extend_schema_field(PieceSerializer(many=True))
    def get_duplicates(self, match: Match) -> Any:
        pieces = pieces_visible_to(self.context["request"].user).filter(pk__in=match.duplicates)
        return PieceSerializer(pieces, many=True, context=self.context).data

    @extend_schema_field(MelodyView)  # type: ignore[arg-type]
    def get_melody(self, match: Match) -> MelodyView:
        return MelodyView.of(match.version.melody, match.start_s - CONTEXT_S, match.end_s + CONTEXT_S)

    @cached_property
    def shows_pitch(self) -> bool:
        return sees_automatic_feedback(self.context["request"].user, "singing")

    @extend_schema_field(Contour)  # type: ignore[arg-type]
    def get_contour(self, match: Match) -> Any:
        return match.contour if self.shows_pitch else Contour([], [])


class SearchSummarySerializer(serializers.ModelSerializer[Search]):
    job = JobSerializer(read_only=True)
    recording = RecordingSerializer(read_only=True, allow_null=True, help_text="Null when notes were typed.")
    doubt = serializers.SerializerMethodField(help_text="Null when the first match is confident.")
    best = serializers.SerializerMethodField()
    confirmed = PieceSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Search
        fields = read_only_fields = ["id", "created_at", "job", "recording", "notes", "doubt", "best", "confirmed"]

    @extend_schema_field(NoticeField(allow_null=True))
    def get_doubt(self, search: Search) -> Any:
        gone = search.job.state == State.DONE and not _first(search)
        return search.doubt or (MATCH_GONE if gone else None)

    @extend_schema_field(PieceSerializer(allow_null=True))
    def get_best(self, search: Search) -> Any:
        first = _first(search)
        return first and PieceSerializer(first.version.piece, context=self.context).data


def _first(search: Search) -> Match | None:
    return next((match for match in search.matches.all() if match.rank == 1), None)


class SearchSerializer(SearchSummarySerializer):
    matches = MatchSerializer(many=True, read_only=True)

    class Meta(SearchSummarySerializer.Meta):
        fields = read_only_fields = [*SearchSummarySerializer.Meta.fields, "method", "method_version", "matches"]


class NewSearchSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=uuid.uuid4, help_text="Choose it yourself, and a retry makes no duplicate.")
    file = serializers.FileField(allow_empty_file=True)
    method = serializers.ChoiceField(HUM_METHODS, default=HUM_METHODS[0])


class ConfirmationSerializer(serializers.Serializer[Any]):
    piece = id_field(allow_null=True, help_text="Null takes a confirmation back.")
