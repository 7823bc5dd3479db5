from typing import Any, cast, get_args

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.fields import id_field
from apps.guzheng.fingering import printed
from apps.guzheng.models import INSTRUMENTS, FingeringDraft, Retraining
from apps.guzheng.strings import Stringing, stringing_of
from apps.jobs.api import JobSerializer
from mused_engine.fingering.finger import METHODS
from mused_engine.fingering.result import MIN_CORRECTIONS, STROKES, Fingering, Instrument, Lock, Method
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet

MOST_FINGERS = 20
"""A lock has a place for each tone of a chord, and no chord comes near this."""


class FingeringView(msgspec.Struct):
    """A draft as the editor shows it. Until its job is done, the fingering is the one before the last change."""

    locks: dict[str, Lock]
    methods: tuple[Method, ...]
    tunings: tuple[str, ...]
    fingering: Fingering | None
    stringing: Stringing | None
    sheet: Sheet
    unsaved: bool  # The version does not have these signs.


class FingeringDraftSerializer(serializers.ModelSerializer[FingeringDraft]):
    job = JobSerializer(read_only=True)

    class Meta:
        model = FingeringDraft
        fields = read_only_fields = ["id", "piece", "version", "instrument", "key", "method", "model_name", "job"]


class FingeringDetailSerializer(FingeringDraftSerializer):
    view = serializers.SerializerMethodField()

    class Meta(FingeringDraftSerializer.Meta):
        fields = read_only_fields = [*FingeringDraftSerializer.Meta.fields, "view"]

    @extend_schema_field(FingeringView)  # type: ignore[arg-type]
    def get_view(self, draft: FingeringDraft) -> FingeringView:
        fingering = draft.fingering
        score = printed(draft.score, fingering)
        return FingeringView(
            locks=draft.locked,
            methods=METHODS[cast(Instrument, draft.instrument)],
            tunings=tuple(TUNINGS),
            fingering=fingering,
            stringing=stringing_of(fingering) if fingering and fingering.tuning else None,
            sheet=sheet_of(score),
            unsaved=score != draft.version.score,
        )


class OpenFingeringSerializer(serializers.Serializer[Any]):
    piece = id_field()
    instrument = serializers.ChoiceField(INSTRUMENTS, required=False, help_text="By default, the one last worked on.")


class NoteLockSerializer(serializers.Serializer[Any]):
    stroke = serializers.ChoiceField([stroke.value for stroke in STROKES], required=False)
    fingers = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=5, allow_null=True),
        required=False,
        max_length=MOST_FINGERS,
        help_text="One for each tone, from low to high.",
    )


class FingeringChangeSerializer(serializers.Serializer[Any]):
    version = id_field(help_text="The draft's version, in which the note ids were found.")
    key = serializers.ChoiceField(list(TUNINGS), allow_blank=True, required=False)
    method = serializers.ChoiceField(get_args(Method), allow_blank=True, required=False)
    locks = serializers.DictField(
        child=NoteLockSerializer(allow_null=True),
        default=dict,
        help_text="By note id. Null unlocks a note, and an empty lock sets aside the sign that the score has.",
    )


class SaveFingeringSerializer(serializers.Serializer[Any]):
    as_copy = serializers.BooleanField(default=False)


class StringsQuerySerializer(serializers.Serializer[Any]):
    key = serializers.ChoiceField(list(TUNINGS), required=False, help_text="By default, the piece's own tuning.")


class RetrainingSerializer(serializers.ModelSerializer[Retraining]):
    job = JobSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Retraining
        exclude = ["weights"]
        read_only_fields = ["corrections", "held_out"]


class FingeringModelSerializer(serializers.Serializer[Any]):
    corrections = serializers.IntegerField(help_text="The notes that the school's teachers have marked.")
    corrections_needed = serializers.IntegerField(default=MIN_CORRECTIONS, read_only=True)
    in_use = RetrainingSerializer(allow_null=True, help_text="Null for the model that MusEd ships.")
    latest = RetrainingSerializer(allow_null=True)
