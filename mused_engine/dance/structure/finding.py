"""Cuts a track into lettered sections."""

from collections.abc import Sequence

from mused_engine.audio.features import Features
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.harmony.semitones import Semitones
from mused_engine.dance.structure.boundaries import section_starts, start_log_odds
from mused_engine.dance.structure.letters import letters_of
from mused_engine.dance.structure.steps import Steps
from mused_engine.score.model import Score
from mused_engine.score.playing import perform


def sections_of(features: Features, rhythm: Rhythm, chords: Sequence[Span]) -> tuple[Span, ...]:
    """From the start of a recording to its end. Each is about as long as a phrase of four or eight bars."""
    return _sections(Steps.of(Semitones.heard(features.pitches, features.audio.duration_s), rhythm, chords))


def sections_of_score(score: Score, rhythm: Rhythm, chords: Sequence[Span]) -> tuple[Span, ...]:
    return _sections(Steps.of(Semitones.played(perform(score)), rhythm, chords))


def _sections(steps: Steps) -> tuple[Span, ...]:
    starts = section_starts(steps, start_log_odds(steps))
    edges_s = steps.edges_s[[*starts, -1]].tolist()
    return tuple(map(Span, edges_s, edges_s[1:], letters_of(steps, starts)))
