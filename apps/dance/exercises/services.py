"""Scoring again when a teacher changes a confirmed answer."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models.signals import post_save
from django.dispatch import receiver

from apps.core.deleting import after_deleting
from apps.dance.exercises.questions import key_of, question_about
from apps.dance.exercises.selectors import LISTENING, track_ids, work_set_on
from apps.dance.models import Tag, Track
from apps.exercises.models import Assignment
from apps.exercises.services.takes import assess


def rescore_after_correcting(before: Track) -> None:
    """Most corrections are beats and movement notes, which change no answer."""
    old, new = key_of(before), key_of(Track.objects.only("corrections", "duration_s").get(pk=before.pk))
    _rescore(before.pk, lambda questions: old.only(questions) != new.only(questions))


@receiver(post_save, sender=Tag)
def _rescore_after_tagging(instance: Tag, **_: Any) -> None:
    _rescore(instance.track_id, lambda questions: question_about(instance.vocabulary_id) in questions)


@after_deleting(Tag)
def _rescore_after_untagging(tags: list[Tag]) -> None:
    quizzed = set(track_ids(Assignment.objects.filter(kind=LISTENING)))
    for tag in tags:
        if tag.track_id in quizzed:
            _rescore_after_tagging(tag)


def _rescore(track_id: UUID, is_affected: Callable[[list[str]], bool]) -> None:
    for quiz in work_set_on(track_id).filter(kind=LISTENING):
        if is_affected(quiz.options["questions"]):
            for take in quiz.takes.defer("assessment"):
                assess(take)
