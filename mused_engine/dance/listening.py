"""Scoring what a student hears in a track against what a teacher has confirmed. The analysis is never the judge."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Annotated, get_args

import msgspec
from msgspec import Meta

from mused_engine.assessment import Assessment
from mused_engine.classify.results import EMOTIONS
from mused_engine.dance.corrections import Corrections, Marks, Scale
from mused_engine.dance.elements import Mode
from mused_engine.errors import Notice
from mused_engine.metres import Metre

METHOD, VERSION = "confirmed answers", "1"

SECTIONS = "sections"
CHOICES: dict[str, tuple[str, ...]] = {
    "metre": tuple(map(str, get_args(Metre))),
    "mode": (*get_args(Mode), "none"),
    "tonality": ("major", "minor"),
    "emotion": EMOTIONS,
}
INDICATORS = ("heard_metre", "heard_mode", "heard_instrument", "heard_style", "heard_emotion", "heard_sections")
INDICATOR_OF = {
    "metre": "heard_metre",
    "mode": "heard_mode",
    "tonality": "heard_mode",
    "emotion": "heard_emotion",
    SECTIONS: "heard_sections",
}
MOST_QUESTIONS = 30

WIDEST_WINDOW_S = 3.0
"""The usual tolerance for a boundary, and time enough to hear that something new has begun."""
NARROWEST_WINDOW_S = 1.0
WINDOW_SHARE = 0.2
"""Of the shortest section, or in a track of short ones nearly any tap would be right."""

Name = Annotated[str, Meta(max_length=30)]


class ListeningAnswer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    choices: Annotated[dict[Name, Name], Meta(max_length=MOST_QUESTIONS)] = {}  # by question
    boundaries_s: Marks = ()  # where each section but the first begins


class AnswerKey(msgspec.Struct, frozen=True):
    choices: dict[str, str]
    boundaries_s: tuple[float, ...]  # With none, the sections cannot be asked for.
    window_s: float  # how far to either side of a boundary a tap is right

    def answers(self, question: str) -> bool:
        return bool(self.boundaries_s) if question == SECTIONS else question in self.choices

    def only(self, questions: Sequence[str]) -> "AnswerKey":
        choices = {question: choice for question, choice in self.choices.items() if question in questions}
        return (
            AnswerKey(choices, self.boundaries_s, self.window_s) if SECTIONS in questions else AnswerKey(choices, (), 0)
        )


def key_of(settled: Corrections, *, duration_s: float, tags: Mapping[str, str]) -> AnswerKey:
    """`tags` are the right answers to further questions."""
    choices = {
        "metre": settled.beats_per_bar and str(settled.beats_per_bar),
        "mode": settled.pentatonic.mode if isinstance(settled.pentatonic, Scale) else settled.pentatonic,
        "tonality": settled.key and settled.key.split()[1],
        "emotion": settled.emotion,
        **tags,
    }
    boundaries_s = sorted({section.start_s for section in settled.sections if section.start_s < duration_s})[1:]
    shortest_s = min(end_s - start_s for start_s, end_s in pairwise([0, *boundaries_s, duration_s]))
    window_s = min(max(round(WINDOW_SHARE * shortest_s, 1), NARROWEST_WINDOW_S), WIDEST_WINDOW_S)
    return AnswerKey(
        {question: choice for question, choice in choices.items() if choice}, tuple(boundaries_s), window_s
    )


def count_found(taps_s: Sequence[float], boundaries_s: Sequence[float], *, window_s: float) -> int:
    """Each tap finds one boundary at most. On a line, pairing from the left finds as many as any pairing can."""
    found = 0
    left_s = sorted(boundaries_s, reverse=True)
    for tap_s in sorted(taps_s):
        while left_s and left_s[-1] < tap_s - window_s:
            left_s.pop()
        if left_s and left_s[-1] <= tap_s + window_s:
            left_s.pop()
            found += 1
    return found


def judge(answer: ListeningAnswer, key: AnswerKey, *, indicator_of: Mapping[str, str] = INDICATOR_OF) -> Assessment:
    """Every question in the key weighs the same. The sections earn their F-measure, so tapping all along earns little.

    The result names no right answer, since its student may have another attempt.
    """
    shares = {question: float(answer.choices.get(question) == right) for question, right in key.choices.items()}
    if key.boundaries_s:
        found = count_found(answer.boundaries_s, key.boundaries_s, window_s=key.window_s)
        shares[SECTIONS] = 2 * found / (len(answer.boundaries_s) + len(key.boundaries_s))
    if not shares:
        doubt = Notice("listening_unconfirmed", "The teacher has not confirmed the answer to any of these questions.")
        return Assessment(METHOD, VERSION, None, doubt, {}, (), 0, (), ())
    grouped = defaultdict(list)
    for question, share in shares.items():
        grouped[indicator_of[question]].append(share)
    indicators = {name: round(fmean(grouped[name]), 3) for name in INDICATORS if name in grouped}
    return Assessment(METHOD, VERSION, round(100 * fmean(shares.values()), 1), None, indicators, (), 0, (), ())
