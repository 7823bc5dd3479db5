"""One analysis of a track, which shares its features among the elements."""

from collections.abc import Callable

from mused_engine.audio.features import Features
from mused_engine.classify.emotion import emotion_of
from mused_engine.dance.doubts import doubt_about
from mused_engine.dance.elements import Elements
from mused_engine.dance.harmony import harmony_of, harmony_of_score
from mused_engine.dance.melody import melody_of_mix
from mused_engine.dance.rhythm import rhythm_of
from mused_engine.dance.sound import sound_of
from mused_engine.dance.structure import sections_of, sections_of_score
from mused_engine.dance.written import melody_of_score, rhythm_of_score
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.model import Score

METHODS = dict.fromkeys(("rhythm", "melody", "harmony", "sections"), "network 1") | {"emotion": "kernel ridge 1"}
"""Raise a version when its element's results change."""
FROM_SCORE = "score 1"


def analyse(
    features: Features, *, score: Score | None = None, progress: Callable[[float], None] = lambda share: None
) -> Elements:
    """With a `score`, the features are those of `sound_of(score)`, and its notes say whatever they can."""
    stated = rhythm_of_score(score) if score else None
    rhythm = stated or rhythm_of(features)
    progress(0.25)
    melody = melody_of_score(score) if score else melody_of_mix(features)
    progress(0.65)
    harmony = harmony_of_score(score, rhythm, melody) if score else harmony_of(features, rhythm, melody)
    progress(0.8)
    chords = harmony.chords
    sections = sections_of_score(score, rhythm, chords) if score else sections_of(features, rhythm, chords)
    progress(0.9)
    return Elements(
        duration_s=round(features.audio.duration_s, 3),
        rhythm=rhythm,
        melody=melody,
        harmony=harmony,
        sections=sections,
        emotion=emotion_of(features),
        methods=METHODS | {name: FROM_SCORE for name, written in (("rhythm", stated), ("melody", score)) if written},
        doubt=doubt_about(features.audio, rhythm, melody, harmony, written=score is not None),
    )


def warm_up() -> None:
    """Load the models and the compiled code, so that the first track is as quick as the rest."""
    score = read_jianpu_score("D: C\nP: 4/4\nQ: 1 2 3 5 | 6 5 3 2 | 1 2 3 5 | 1 - - - |").score
    features = Features(sound_of(score))
    analyse(features)
    analyse(features, score=score)
