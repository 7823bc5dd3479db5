"""How students put themselves into a class: with a code, or by accepting an invitation."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Enrolment, JoinCode, Standing
from apps.classrooms.services.classes import check_open
from apps.core.errors import ApiError

CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike from the back of a room
CODE_LENGTH = 8  # 40 bits: centuries of guessing at the permitted rate, even with a hundred codes open


def make_code(classroom: Classroom, *, hours: int) -> JoinCode:
    """Replaces the class's earlier code."""
    check_open(classroom)
    code, expires_at = get_random_string(CODE_LENGTH, CODE_CHARACTERS), timezone.now() + timedelta(hours=hours)
    return JoinCode.objects.update_or_create(classroom=classroom, defaults={"code": code, "expires_at": expires_at})[0]


def revoke_code(classroom: Classroom) -> None:
    JoinCode.objects.filter(classroom=classroom).delete()


@transaction.atomic
def join(classroom: Classroom, student: User) -> None:
    """For a student who has shown a code or an invitation."""
    check_open(classroom)
    if student.teaches:
        raise ApiError("only_students_join", "Only a student's account can join a class.", 403)
    enrolment, _ = Enrolment.objects.select_for_update().get_or_create(classroom=classroom, student=student)
    if enrolment.standing == Standing.ARCHIVED:
        raise ApiError("removed_from_class", "You were taken out of this class. Ask its teacher to restore you.", 403)
    enrolment.standing, enrolment.in_care = Standing.ACTIVE, True
    enrolment.save(update_fields=["standing", "in_care"])
