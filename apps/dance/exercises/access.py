"""What being set a track lets a person see. For listening a student gets its sound, and never the track itself."""

from django.db.models import Q

from apps.accounts.models import User
from apps.dance.exercises.selectors import DANCE, LISTENING, track_ids
from apps.dance.models import Track
from apps.dance.selectors import track_grants
from apps.exercises.feedback import FeedbackGate
from apps.exercises.models import Assignment
from apps.exercises.selectors import (
    assignments_taught_by,
    assignments_visible_to,
    attempts_by,
    current_homework,
    homework_of,
    with_own_standing,
)
from apps.exercises.services.takes import obstacle_in_standing
from apps.recordings.selectors import recording_grants


def open_quizzes(student: User) -> list[Assignment]:
    """The listening exercises that they could still answer."""
    quizzes = with_own_standing(current_homework(student).filter(kind=LISTENING), student)
    return [quiz for quiz in quizzes if not obstacle_in_standing(quiz)]


def sees_key(user: User, quiz: Assignment) -> bool:
    """A student does once they have answered, and no answer about this track could gain by it."""
    if assignments_taught_by(user).contains(quiz):
        return True
    return (
        FeedbackGate(user).is_open(quiz.pk)
        and attempts_by(user).filter(assignment=quiz).exists()
        and all(other.options["track"] != quiz.options["track"] for other in open_quizzes(user))
    )


@track_grants.add
def _tracks_set_as_work(user: User) -> Q:
    """A dance's counts and sections would answer a listening exercise on the same track, so they wait for it."""
    if user.teaches:
        return Q(pk__in=track_ids(assignments_taught_by(user)))
    asked_about = [quiz.options["track"] for quiz in open_quizzes(user)]
    return Q(pk__in=track_ids(homework_of(user).filter(kind=DANCE))) & ~Q(pk__in=asked_about)


@recording_grants.add
def _sound_of_tracks_set_as_work(user: User) -> Q:
    return Q(pk__in=Track.objects.filter(pk__in=track_ids(assignments_visible_to(user))).values("recording"))
