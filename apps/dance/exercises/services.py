"""Scoring again when a teacher changes a confirmed answer."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from apps.dance.exercises.questions import key_of, question_about
from apps.dance.exercises.selectors import LISTENING, work_set_on
from apps.dance.models import Tag, Track
from apps.exercises.services.takes import assess


def rescore_after_correcting(before: Track) -> None:
    """Most corrections are beats and movement notes, which change no answer."""
    old, new = key_of(before), key_of(Track.objects.only("corrections", "duration_s").get(pk=before.pk))
    _rescore(before.pk, lambda questions: old.only(questions) != new.only(questions))


@receiver([post_save, post_delete], sender=Tag)
def _rescore_after_tagging(instance: Tag, **_: Any) -> None:
    _rescore(instance.track_id, lambda questions: question_about(instance.vocabulary_id) in questions)


def _rescore(track_id: UUID, is_affected: Callable[[list[str]], bool]) -> None:
    for quiz in work_set_on(track_id).filter(kind=LISTENING):
        if is_affected(quiz.options["questions"]):
            for take in quiz.takes.defer("assessment"):
                assess(take)
