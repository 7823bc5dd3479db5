"""How a teacher puts students into a class and takes them out.

A teacher can reset the password of anyone in their class, so whoever could put an account into a class could take it
over. An existing account therefore gets only an invitation, unless it is in this teacher's care already. For the same
reason a student who has gone on to other teachers can be brought back into a class, but not into its care.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from apps.accounts.models import MAX_USERNAME_LENGTH, User
from apps.classrooms.models import Classroom, Enrolment, Standing
from apps.classrooms.selectors import gone_to_others, in_care_of
from apps.classrooms.services.classes import check_open, chosen_members
from apps.core.errors import ApiError
from mused_engine.errors import InputError

MAX_NAME_LENGTH = 150
MAX_EMAIL_LENGTH = 254


@dataclass(frozen=True)
class Newcomer:
    number: str
    name: str = ""
    email: str = ""


class Admission(StrEnum):
    CREATED = "created"  # a new account, in the class
    ADDED = "added"  # an existing account, in the class
    RESTORED = "restored"  # had left the class, and is back
    INVITED = "invited"  # an existing account, which has to agree
    ALREADY_IN = "already_in"
    ALREADY_INVITED = "already_invited"


NEW_STANDING = {
    Admission.CREATED: Standing.ACTIVE,
    Admission.ADDED: Standing.ACTIVE,
    Admission.RESTORED: Standing.ACTIVE,
    Admission.INVITED: Standing.INVITED,
}


def foresee(classroom: Classroom, people: Sequence[Newcomer], *, by: User) -> list[Admission]:
    """What `admit` would do for each person, or the refusal that it would give. Changes nothing."""
    return [admission for _, admission in _plan(classroom, people, by)]


def admit(classroom: Classroom, people: Sequence[Newcomer], *, by: User) -> list[Admission]:
    """All or nothing, and a second call changes nothing. An existing account keeps its name and e-mail address.

    A new account's username is its number, and it has no password until it gets a login slip.
    """
    try:
        with transaction.atomic():
            plan = _plan(classroom, people, by)
            User.objects.bulk_create(user for user, admission in plan if admission == Admission.CREATED)
            standings = {user.pk: NEW_STANDING[step] for user, step in plan if step in NEW_STANDING}
            _enrol(classroom, standings, others=gone_to_others(classroom, by))
    except IntegrityError as error:
        message = "Someone else was adding the same students. Nothing was saved; try again."
        raise ApiError("admission_clash", message, 409) from error
    return [admission for _, admission in plan]


@transaction.atomic
def archive_students(classroom: Classroom, students: Sequence[int]) -> None:
    """Their work stays."""
    _enrol(classroom, dict.fromkeys(_chosen(classroom, students, Standing.ACTIVE), Standing.ARCHIVED), others=())


@transaction.atomic
def restore_students(classroom: Classroom, students: Sequence[int], *, by: User) -> None:
    back = dict.fromkeys(_chosen(classroom, students, Standing.ARCHIVED), Standing.ACTIVE)
    _enrol(classroom, back, others=gone_to_others(classroom, by))


@transaction.atomic
def move_students(
    classroom: Classroom, students: Sequence[int], *, to: Classroom, by: User, stay: bool = False
) -> None:
    """Their work stays in the old class, and with `stay` so do they."""
    if to == classroom:
        raise ApiError("same_class", "Choose another class.")
    check_open(to)
    moved = dict.fromkeys(_chosen(classroom, students, Standing.ACTIVE), Standing.ACTIVE)
    _enrol(to, moved, others=gone_to_others(classroom, by))
    if not stay:
        archive_students(classroom, students)


def _chosen(classroom: Classroom, students: Sequence[int], standing: Standing) -> list[int]:
    check_open(classroom)
    return [member.student_id for member in chosen_members(classroom, students, standing)]


def _enrol(classroom: Classroom, standings: Mapping[int, Standing], *, others: Container[int]) -> None:
    """By student. Those among `others` are in the class, but not in its teachers' care."""
    Enrolment.objects.bulk_create(
        (
            Enrolment(classroom_id=classroom.pk, student_id=student, standing=standing, in_care=student not in others)
            for student, standing in standings.items()
        ),
        update_conflicts=True,
        unique_fields=["classroom", "student"],
        update_fields=["standing", "in_care"],
    )


def _plan(classroom: Classroom, people: Sequence[Newcomer], by: User) -> list[tuple[User, Admission]]:
    """Each person's account, unsaved if it is new, and what is to happen to it."""
    check_open(classroom)
    usernames = _usernames(people)
    accounts = User.objects.in_bulk(usernames, field_name="username")
    standings = dict(classroom.enrolments.values_list("student", "standing"))
    in_care = set(in_care_of(by).values_list("student", flat=True))
    no_password = make_password(None)

    def step_for(username: str, person: Newcomer) -> tuple[User, Admission]:
        if (user := accounts.get(username)) is None:
            new = User(username=username, name=person.name, email=person.email, password=no_password)
            return new, Admission.CREATED
        standing = standings.get(user.pk)
        if standing == Standing.ACTIVE:
            return user, Admission.ALREADY_IN
        if standing == Standing.ARCHIVED:
            return user, Admission.RESTORED
        # A colleague's username gets an invitation too, which nobody can accept: a refusal would tell whose it is.
        if not user.teaches and (by.is_administrator or user.pk in in_care):
            return user, Admission.ADDED
        return user, Admission.ALREADY_INVITED if standing else Admission.INVITED

    return [step_for(username, person) for username, person in zip(usernames, people, strict=True)]


def _usernames(people: Sequence[Newcomer]) -> list[str]:
    usernames: dict[str, None] = {}
    for person in people:
        username, number = User.normalize_username(person.number), person.number[:MAX_USERNAME_LENGTH]
        if len(username.split()) != 1 or len(username) > MAX_USERNAME_LENGTH or not username.isprintable():
            message = (
                f"“{number}” cannot be a student number: it needs 1 to {MAX_USERNAME_LENGTH} characters, no spaces."
            )
            raise InputError("student_number_unusable", message, number=number, limit=MAX_USERNAME_LENGTH)
        if len(person.name) > MAX_NAME_LENGTH or len(person.email) > MAX_EMAIL_LENGTH:
            message = f"The name or e-mail address of student {number} is too long."
            raise InputError("student_details_too_long", message, number=number)
        if username in usernames:
            raise InputError("student_number_twice", f"The student number {number} is listed twice.", number=number)
        usernames[username] = None
    return list(usernames)
