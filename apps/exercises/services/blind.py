"""Blind tests. A pattern, set for nobody, is copied for each student, so no class or group decides who sits it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.exercises.models import Assignment, InboxItem, News
from apps.exercises.services.assignments import check_access, check_terms
from apps.recordings.models import Document


def checked_pattern(
    *, teacher: User, classroom: Classroom, documents: Sequence[Document] = (), **terms: Any
) -> Assignment:
    """Not yet saved. The caller answers for the class."""
    pattern = Assignment(classroom=classroom, blind=True, **terms)
    check_access(teacher, terms, documents)
    check_terms(pattern, teacher)
    return pattern


@transaction.atomic
def set_tests(pattern: Assignment, classroom_by_student: Mapping[int, int], *, title: str) -> dict[int, Assignment]:
    """A sealed copy for each student, open from now."""
    terms = dict(Assignment.objects.values().get(pk=pattern.pk))
    terms |= {"id": None, "title": title, "sealed": True, "opens_at": timezone.now(), "accepts_late": False}
    tests = Assignment.objects.bulk_create(
        Assignment(**terms | {"student_id": student, "classroom_id": classroom})
        for student, classroom in classroom_by_student.items()
    )
    attached, documents = Assignment.documents.through, list(pattern.documents.all())
    attached.objects.bulk_create(attached(assignment=test, document=each) for test in tests for each in documents)
    by_student = dict(zip(classroom_by_student, tests, strict=True))
    InboxItem.objects.bulk_create(
        InboxItem(user_id=student, news=News.ASSIGNED, assignment=test) for student, test in by_student.items()
    )
    return by_student


def close_tests(tests: QuerySet[Assignment]) -> None:
    """One that was never tried goes, or it would stay on the student's list as overdue."""
    tests.filter(takes=None).delete()
    tests.filter(due_at=None).update(due_at=timezone.now())


def unseal(tests: QuerySet[Assignment]) -> None:
    tests.update(sealed=False)
