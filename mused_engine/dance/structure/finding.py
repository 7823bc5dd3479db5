"""Cuts a track into sections."""

from collections.abc import Sequence

from mused_engine.audio.features import Features
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.score.model import Score
from mused_engine.score.playing import perform


def sections_of(features: Features, rhythm: Rhythm, chords: Sequence[Span]) -> tuple[Span, ...]:
    return _sections(features.audio.duration_s, rhythm)


def sections_of_score(score: Score, rhythm: Rhythm, chords: Sequence[Span]) -> tuple[Span, ...]:
    performance = perform(score)
    return _sections(float(performance.seconds(performance.duration)), rhythm)


def _sections(duration_s: float, rhythm: Rhythm) -> tuple[Span, ...]:
    edges_s = [0.0, *rhythm.downbeats_s[8:-2:8], duration_s]
    return tuple(map(Span, edges_s, edges_s[1:], "A" * len(edges_s)))
