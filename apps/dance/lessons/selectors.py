from django.db.models import QuerySet

from apps.accounts.models import User
from apps.dance.models import Lesson
from apps.recordings.models import Recording


def lessons_visible_to(user: User) -> QuerySet[Lesson]:
    return Lesson.objects.filter(recording__owner=user)


def lesson_uploads_of(user: User) -> QuerySet[Recording]:
    """A lesson takes its recording with it when it goes, so it cannot be made of one that has another use."""
    own = Recording.objects.filter(owner=user)
    return own.filter(job=None, playable="") | own.filter(lesson__isnull=False)
