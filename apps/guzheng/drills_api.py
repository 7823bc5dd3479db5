"""What anyone may practise with: generated drills, and the tunings that the tuner listens for."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.parsing import parse
from mused_engine.guzheng.drills import FIGURES, LEVELS, RANGES, technique_for, write_drill
from mused_engine.guzheng.indicators import BY_NAME
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.playback import Playback, playback_of
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet

MAX_SEED = 9999


class Drill(msgspec.Struct):
    technique: str
    jianpu: str
    sheet: Sheet
    playback: Playback


class OpenStrings(msgspec.Struct):
    tunings: dict[str, tuple[int, ...]]  # MIDI numbers, from string 1 down


class DrillQuerySerializer(serializers.Serializer[Any]):
    technique = serializers.ChoiceField(list(FIGURES), required=False)
    indicator = serializers.ChoiceField(
        list(BY_NAME), default="tuo", help_text="Chooses the technique if none is given."
    )
    compass = serializers.ChoiceField(list(RANGES), default="middle")
    level = serializers.IntegerField(min_value=min(LEVELS), max_value=max(LEVELS), default=1)
    tuning = serializers.ChoiceField(list(TUNINGS), default="D")
    seed = serializers.IntegerField(min_value=1, max_value=MAX_SEED, default=1)
    language = serializers.ChoiceField(["en", "zh"], default="en", help_text="Of the title.")


class Practice(viewsets.ViewSet):
    @extend_schema(parameters=[DrillQuerySerializer], responses=Drill)
    @action(detail=False)
    def drill(self, request: Request) -> Response:
        """A fingered drill. The same query gives the same drill, and nothing is stored."""
        query = parse(DrillQuerySerializer, request.query_params)
        technique = query.pop("technique", technique_for(BY_NAME[query.pop("indicator")]))
        jianpu = write_drill(technique, TUNINGS[query.pop("tuning")], **query)
        score = read_jianpu_score(jianpu).score
        return Response(Drill(technique, jianpu, sheet_of(score), playback_of(score)))

    @extend_schema(responses=OpenStrings)
    @action(detail=False)
    def strings(self, request: Request) -> Response:
        """The open strings of each tuning."""
        return Response(OpenStrings({name: tuning.open_pitches for name, tuning in TUNINGS.items()}))
