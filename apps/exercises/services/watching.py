"""Indicators that sound cannot show, which a teacher gives after watching the take."""

from uuid import UUID

from django.db import transaction

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.kinds import KINDS
from apps.exercises.models import Work
from apps.exercises.services.marking import locked_as_heard


@transaction.atomic
def mark_watched(work: Work, *, teacher: User, take: UUID | None, watched: dict[str, float]) -> None:
    """Replaces those given before. Like the mark, they stand through later takes until the teacher changes them."""
    names = KINDS[work.assignment.kind].watched
    if not watched.keys() <= set(names):
        raise ApiError("indicator_not_watched", "This kind of exercise has no such indicator for a teacher to mark.")
    work = locked_as_heard(work, take)
    if watched != work.watched:
        details = {"before": work.watched, "after": watched}
        log("watched_changed", actor=teacher, subject=work.student, assignment=work.assignment_id, **details)
        work.watched = watched
        work.save(update_fields=["watched"])
