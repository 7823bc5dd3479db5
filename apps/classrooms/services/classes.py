"""Terms, classes and groups."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from apps.accounts.audit import log_each
from apps.accounts.models import User
from apps.accounts.selectors import teaching_staff
from apps.classrooms.models import AccessChange, Classroom, Enrolment, Group, JoinCode, Standing, Term
from apps.classrooms.selectors import gone_to_others, members_of
from apps.core.errors import ApiError


def save_term(term: Term, **fields: Any) -> Term:
    for name, value in fields.items():
        setattr(term, name, value)
    if term.ends_on < term.starts_on:
        raise ApiError("term_ends_first", "A term cannot end before it starts.")
    with _named_once(term.name):
        term.save()
    return term


def delete_term(term: Term) -> None:
    _delete(term, ApiError("term_has_classes", "This term has classes. Move them to another term first.", 409))


@transaction.atomic
def create_classroom(*, teacher: User, name: str, term: Term | None = None) -> Classroom:
    classroom = Classroom.objects.create(name=name, term=term)
    classroom.teachers.add(teacher)
    return classroom


@transaction.atomic
def change_classroom(classroom: Classroom, *, by: User, teachers: Sequence[int] | None = None, **fields: Any) -> None:
    if classroom.archived and fields.get("archived") is False:
        classroom.enrolments.filter(student__in=gone_to_others(classroom, by)).update(in_care=False)
    for name, value in fields.items():
        setattr(classroom, name, value)
    classroom.save(update_fields=list(fields))
    if classroom.archived:
        JoinCode.objects.filter(classroom=classroom).delete()
    if teachers is not None:
        _set_teachers(classroom, set(teachers), by=by)


def delete_classroom(classroom: Classroom) -> None:
    """The students keep their accounts."""
    _delete(classroom, ApiError("class_has_assignments", "This class has assignments. Archive it instead.", 409))


def check_open(classroom: Classroom) -> None:
    if classroom.archived:
        raise ApiError("class_archived", f"{classroom.name} is archived. Reopen it first.", 409, name=classroom.name)


def chosen_members(classroom: Classroom, students: Sequence[int], standing: Standing) -> list[Enrolment]:
    """The enrolments of exactly these students, or a refusal."""
    found = list(members_of(classroom).filter(student__in=students, standing=standing).select_related("student"))
    if len(found) < len(set(students)):
        raise student_not_in_class()
    return found


def student_not_in_class() -> ApiError:
    return ApiError("student_not_in_class", "This cannot be done for one of these students. Reload the list.", 404)


@transaction.atomic
def save_group(group: Group, *, name: str, students: Sequence[int]) -> Group:
    check_open(group.classroom)
    group.name = name
    with _named_once(name):
        group.save()
    # Those who have left stay on the list, so that restoring them restores their groups.
    gone = group.members.filter(standing=Standing.ARCHIVED)
    group.members.set([*gone, *chosen_members(group.classroom, students, Standing.ACTIVE)])
    return group


def delete_group(group: Group) -> None:
    message = "This group has assignments. Give them to someone else or delete them first."
    _delete(group, ApiError("group_has_assignments", message, 409))


def _set_teachers(classroom: Classroom, wanted: set[int], *, by: User) -> None:
    """Logged, since an administrator hears no class until they make themselves one of its teachers."""
    before = set(classroom.teachers.values_list("pk", flat=True))
    able = set(teaching_staff().filter(pk__in=wanted).values_list("pk", flat=True))
    if wanted - able - before:
        raise ApiError("not_a_teacher", "Only a teacher or an administrator can teach a class.")
    if not able:
        raise ApiError("last_teacher", "A class needs at least one teacher.", 409)
    classroom.teachers.set(wanted)
    for change, who in {
        AccessChange.TEACHER_ADDED: wanted - before,
        AccessChange.TEACHER_REMOVED: before - wanted,
    }.items():
        log_each(change, actor=by, subjects=User.objects.filter(pk__in=who), classroom=classroom.pk)


@contextmanager
def _named_once(name: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise ApiError("name_in_use", f"The name {name} is already in use.", 409, name=name) from error


def _delete(row: Term | Classroom | Group, if_needed: ApiError) -> None:
    try:
        row.delete()
    except ProtectedError as error:
        raise if_needed from error
