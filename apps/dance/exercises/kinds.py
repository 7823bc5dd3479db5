from typing import Annotated
from uuid import UUID

import msgspec
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.dance.exercises.questions import key_of
from apps.dance.exercises.selectors import DANCE, LISTENING
from apps.dance.models import Track
from apps.dance.selectors import tracks_visible_to
from apps.exercises.kinds import ExerciseKind, register
from apps.exercises.models import Assignment, Take
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from mused_engine.dance.listening import INDICATORS, MOST_QUESTIONS, ListeningAnswer, Name


class DanceOptions(msgspec.Struct, forbid_unknown_fields=True):
    track: UUID | None = None  # Needed, but refused in words that a teacher can act on.


class ListeningOptions(DanceOptions):
    questions: Annotated[list[Name], msgspec.Meta(max_length=MOST_QUESTIONS)] = []


def may_set(teacher: User, assignment: Assignment) -> bool:
    track_id = assignment.options["track"]
    return track_id is None or tracks_visible_to(teacher).filter(pk=track_id).exists()


def fit_to_track(assignment: Assignment) -> None:
    if not (track_id := assignment.options["track"]):
        raise ApiError("assignment_needs_track", "Choose a dance track.")
    if not Track.objects.filter(pk=track_id, duration_s__isnull=False, recording__isnull=False).exists():
        raise ApiError("track_not_analysed", "This track has not been analysed yet.", 409)
    assignment.options["track"] = str(track_id)  # as it comes back from the database
    if _handed_in(assignment).exclude(assignment__options__track=str(track_id)).exists():
        raise ApiError("assignment_has_work", "Takes have been submitted for this music. Make a copy instead.", 409)


def fit_listening(assignment: Assignment) -> None:
    """A question that is already set may stay while its answer is unconfirmed: it is not scored meanwhile."""
    fit_to_track(assignment)
    track_id, questions = assignment.options["track"], list(dict.fromkeys(assignment.options["questions"]))
    if not questions:
        raise ApiError("listening_needs_questions", "Choose at least one question.")
    stored = Assignment.objects.filter(pk=assignment.pk, options__track=track_id).first()
    added = set(questions).difference(stored.options.get("questions", ()) if stored else ())
    if added and _handed_in(assignment).exists():
        message = "Answers have been handed in, so a question can be removed but not added."
        raise ApiError("listening_has_answers", message, 409)
    if not all(map(key_of(Track.objects.get(pk=track_id)).answers, added)):
        raise ApiError("question_unconfirmed", "Confirm each answer on the track's page before you ask for it.")
    assignment.options["questions"] = questions
    assignment.max_attempts = assignment.max_attempts or 1  # With no limit, every choice could be tried in turn.


def _handed_in(assignment: Assignment) -> QuerySet[Take]:
    return Take.objects.filter(assignment__pk=assignment.pk or 0).exclude(submitted_at=None)


ASSESS_LISTENING = JobKind("assess_listening", Lane.QUICK)
WATCHED = ("musicality", "bearing")

register(
    ExerciseKind(
        LISTENING,
        ASSESS_LISTENING,
        INDICATORS,
        ListeningOptions,
        subject="dance",
        needs_piece=False,
        answer=ListeningAnswer,
        recorded=False,
        practised=False,
        may_set=may_set,
        fit=fit_listening,
    )
)
register(
    ExerciseKind(
        DANCE,
        indicators=WATCHED,
        options=DanceOptions,
        subject="dance",
        needs_piece=False,
        watched=WATCHED,
        may_set=may_set,
        fit=fit_to_track,
    )
)
