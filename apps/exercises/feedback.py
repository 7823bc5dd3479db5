"""Who is shown automatic feedback. Whatever shows a verdict, a score, a live pitch or a suggestion asks here first."""

from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from apps.accounts.models import User
from apps.exercises.kinds import KINDS, Subject
from apps.exercises.models import Assignment, FeedbackPolicy, Take
from apps.exercises.selectors import homework_of


def subjects_withheld_from(user: User) -> list[str]:
    if user.teaches:
        return []
    return sorted(FeedbackPolicy.objects.filter(student=user, withheld=True).values_list("subject", flat=True))


def sees_automatic_feedback(user: User, subject: Subject) -> bool:
    """For free practice. What belongs to an assignment asks `without_feedback_for`, which also knows sealed tests."""
    return subject not in subjects_withheld_from(user)


def is_set_by_study(student: User, assignment: Assignment) -> bool:
    """True for every group alike, so that it names nobody's."""
    subject = KINDS[assignment.kind].subject or ""
    return FeedbackPolicy.objects.filter(student=student, subject=subject, by_study=True).exists()


def without_feedback_for(user: User) -> QuerySet[Assignment]:
    if user.teaches:
        return Assignment.objects.none()
    subjects = subjects_withheld_from(user)
    kinds = [kind.name for kind in KINDS.values() if kind.subject in subjects]
    return homework_of(user).filter(Q(kind__in=kinds) | Q(sealed=True))


def record_shown(takes: QuerySet[Take]) -> None:
    """These takes' results are going to their student. Reading first spares most requests SQLite's write lock."""
    unseen = takes.filter(shown_at=None, assessment__isnull=False)
    if unseen.exists():
        unseen.update(shown_at=timezone.now())


class FeedbackGate:
    """Decides for one response, and remembers which of the reader's own results it let through."""

    def __init__(self, reader: User) -> None:
        self._reader = reader
        self._passed: set[UUID] = set()

    @cached_property
    def _closed(self) -> set[int]:
        return set(without_feedback_for(self._reader).values_list("pk", flat=True))

    def is_open(self, assignment_id: int) -> bool:
        return assignment_id not in self._closed

    def lets_through(self, take: Take) -> bool:
        if not self.is_open(take.assignment_id):
            return False
        if take.student_id == self._reader.pk and not take.shown_at:
            self._passed.add(take.pk)
        return True

    def record(self) -> None:
        record_shown(Take.objects.filter(pk__in=self._passed))
