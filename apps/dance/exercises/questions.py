"""What can be asked about a track, and the answers that teachers have confirmed."""

from collections.abc import Sequence

import msgspec

from apps.dance.models import Track, Vocabulary
from mused_engine.dance import listening
from mused_engine.dance.listening import AnswerKey


class ListeningChoice(msgspec.Struct, frozen=True):
    value: str
    name: str = ""  # A label's. The page has its own words for the other choices.
    name_zh: str = ""


class ListeningQuestion(msgspec.Struct, frozen=True):
    id: str
    choices: list[ListeningChoice]  # With none, the sections are to be marked.
    name: str = ""  # a vocabulary's
    name_zh: str = ""


def question_about(vocabulary_id: int) -> str:
    return f"tag:{vocabulary_id}"


def every_question() -> list[ListeningQuestion]:
    """The same for every track, so that the choices give nothing away."""
    fixed = [ListeningQuestion(name, list(map(ListeningChoice, values))) for name, values in listening.CHOICES.items()]
    tags = [
        ListeningQuestion(
            question_about(vocabulary.pk),
            [ListeningChoice(str(label.pk), label.name, label.name_zh) for label in vocabulary.labels.all()],
            vocabulary.name,
            vocabulary.name_zh,
        )
        for vocabulary in Vocabulary.objects.prefetch_related("labels")
    ]
    return [*fixed, *tags, ListeningQuestion(listening.SECTIONS, [])]


def key_of(track: Track) -> AnswerKey:
    labels = track.tags.exclude(label=None).values_list("vocabulary", "label")
    tags = {question_about(vocabulary): str(label) for vocabulary, label in labels}
    return listening.key_of(track.settled, duration_s=track.duration_s or 0, tags=tags)


def indicators_of(questions: Sequence[str]) -> dict[str, str]:
    """Cohorts compare a fixed set of indicators, so all vocabularies but the instruments count as style."""
    instruments = Vocabulary.objects.filter(ready_made="instrument").values_list("pk", flat=True)
    named = listening.INDICATOR_OF | {question_about(pk): "heard_instrument" for pk in instruments}
    return {question: named.get(question, "heard_style") for question in questions}
