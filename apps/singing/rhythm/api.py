from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.core.parsing import parse
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.playback import Playback, playback_of
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet
from mused_engine.singing.rhythm.patterns import LENGTHS_BARS, LEVELS, MAX_SEED, write_pattern


class RhythmPattern(msgspec.Struct):
    jianpu: str
    sheet: Sheet
    playback: Playback


class PatternQuerySerializer(serializers.Serializer[Any]):
    level = serializers.IntegerField(min_value=min(LEVELS), max_value=max(LEVELS), default=1)
    bars = serializers.ChoiceField(LENGTHS_BARS, default=4)
    seed = serializers.IntegerField(min_value=1, max_value=MAX_SEED, default=1)
    language = serializers.ChoiceField(["en", "zh"], default="en", help_text="Of the title.")


class PatternView(APIView):
    @extend_schema(parameters=[PatternQuerySerializer], responses=RhythmPattern)
    def get(self, request: Request) -> Response:
        """A generated rhythm. The same query gives the same one, and nothing is stored."""
        jianpu = write_pattern(**parse(PatternQuerySerializer, request.query_params))
        score = read_jianpu_score(jianpu).score
        return Response(RhythmPattern(jianpu, sheet_of(score), playback_of(score)))
