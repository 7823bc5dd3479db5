"""Login slips. Resetting one student's password is making one slip."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from apps.accounts.audit import log_each
from apps.accounts.models import User
from apps.accounts.one_time import give_passwords, make_password
from apps.classrooms.models import AccessChange, Classroom
from apps.classrooms.selectors import in_care_of, present_students
from apps.classrooms.services.classes import check_open, student_not_in_class
from apps.core.errors import ApiError

MAX_SLIPS = 500  # a few seconds of hashing, and fifty sheets of paper


@dataclass(frozen=True)
class Slip:
    username: str
    name: str
    password: str


def make_slips(
    classroom: Classroom, *, by: User, students: Sequence[int] | None = None, replace_own: bool = False
) -> list[Slip]:
    """For these students, or the whole class. Those with a password of their own keep it, unless `replace_own`."""
    check_open(classroom)
    allowed = present_students(classroom).order_by("username")
    if students is not None:
        allowed = allowed.filter(pk__in=students)
        if allowed.count() < len(set(students)):
            raise student_not_in_class()
    if not by.is_administrator:
        cared_for = in_care_of(by).values("student")
        if students is not None and (other := allowed.exclude(pk__in=cared_for).first()):
            message = (
                f"{other.display_name} has been with other teachers since leaving this class. An administrator can "
                "reset the password, and so can you once the student has entered the class's join code."
            )
            raise ApiError("student_not_in_care", message, 403, name=other.display_name)
        allowed = allowed.filter(pk__in=cared_for)

    def is_due(student: User) -> bool:
        return replace_own or not student.has_own_password

    due = [student.pk for student in allowed if is_due(student)]
    if len(due) > MAX_SLIPS:
        raise ApiError("too_many_slips", f"Choose {MAX_SLIPS} students at most for one batch.", limit=MAX_SLIPS)
    passwords = {student: make_password() for student in due}
    with transaction.atomic():
        # Asked again, since a student may have chosen a password or left the class during the hashing.
        given = [(user, passwords[user.pk]) for user in allowed.filter(pk__in=due).select_for_update() if is_due(user)]
        give_passwords(given)
        log_each(AccessChange.PASSWORD_RESET, actor=by, subjects=[user for user, _ in given], classroom=classroom.pk)
    return [Slip(user.username, user.name, password.text) for user, password in given]
