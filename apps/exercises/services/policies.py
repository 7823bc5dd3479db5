from collections.abc import Collection, Mapping

from django.db import transaction

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.kinds import SUBJECTS
from apps.exercises.models import FeedbackPolicy


@transaction.atomic
def set_feedback_policy(
    student: User, *, withheld: bool, actor: User | None, subjects: Collection[str] = SUBJECTS
) -> None:
    """A teacher's choice, which gives way to a study's."""
    policies = FeedbackPolicy.objects.filter(student=student, subject__in=subjects)
    if policies.filter(by_study=True).exists():
        message = "This student is in a study, which decides their automatic feedback until it ends."
        raise ApiError("feedback_set_by_study", message, 409)
    policies.filter(by_study=False).delete()
    if withheld:
        rows = (FeedbackPolicy(student=student, subject=subject, withheld=True) for subject in subjects)
        FeedbackPolicy.objects.bulk_create(rows, ignore_conflicts=True)
    log("feedback_policy_set", actor=actor, subject=student, withheld=withheld, within=sorted(set(subjects)))


def impose_conditions(subject: str, withheld_by_student: Mapping[int, bool]) -> None:
    """A study's, in place of whatever teachers had chosen."""
    FeedbackPolicy.objects.bulk_create(
        (
            FeedbackPolicy(student_id=student, subject=subject, withheld=withheld, by_study=True)
            for student, withheld in withheld_by_student.items()
        ),
        update_conflicts=True,
        unique_fields=["student", "subject"],
        update_fields=["withheld", "by_study"],
    )


def lift_conditions(subject: str, students: Collection[int]) -> None:
    FeedbackPolicy.objects.filter(student__in=students, subject=subject, by_study=True).delete()
