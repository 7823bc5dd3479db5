from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.accounts.privacy.registry import ERASERS
from apps.core.errors import ApiError


def erase_student(student: User, *, typed_username: str, actor: User) -> None:
    """All or nothing. The files go once the rows have, and the log keeps only that the actor erased somebody."""
    if User.normalize_username(typed_username) != student.username:
        message = f"Type the username, {student.username}, to confirm."
        raise ApiError("erasure_not_confirmed", message, username=student.username)
    sessions = _sessions_of(student)
    with transaction.atomic():
        current = User.objects.select_for_update().filter(pk=student.pk).first()
        if current is None or current.teaches:
            raise ApiError("only_students_erased", "Only a student's account can be erased.", 409)
        Session.objects.filter(pk__in=sessions).delete()
        for erase in reversed(ERASERS.values()):
            erase(current)
        log("student_erased", actor=actor, subject=actor)


def _sessions_of(user: User) -> list[str]:
    """A session names its user only in its signed data, so all must be read, which no transaction should wait for."""
    sessions = Session.objects.iterator()
    return [session.pk for session in sessions if session.get_decoded().get(SESSION_KEY) == str(user.pk)]
