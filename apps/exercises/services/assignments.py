from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.classrooms.selectors import classrooms_taught_by
from apps.classrooms.services.classes import check_open
from apps.core.errors import ApiError
from apps.exercises.kinds import KINDS
from apps.exercises.models import Assignment, InboxItem, News
from apps.exercises.music import passage_for, score_for
from apps.exercises.selectors import audience_of
from apps.exercises.services.inbox import tell
from apps.exercises.services.takes import assess, cast
from apps.library.selectors import versions_visible_to
from apps.recordings.models import Document
from apps.recordings.selectors import documents_visible_to, uploads_of

MUSIC = {"kind", "version", "part", "line", "first_bar", "last_bar"}
AUDIENCE = {"group", "student", "opens_at"}


def create_assignment(*, teacher: User, documents: Sequence[Document] = (), **fields: Any) -> Assignment:
    assignment = Assignment(**fields)
    check_access(teacher, fields, documents)
    check_open(assignment.classroom)
    check_terms(assignment, teacher)
    with transaction.atomic():
        assignment.save()
        assignment.documents.set(documents)
        _announce(assignment)
    return assignment


def change_assignment(
    assignment: Assignment, *, teacher: User, documents: Sequence[Document] | None = None, **fields: Any
) -> Assignment:
    changes = {name: value for name, value in fields.items() if getattr(assignment, name) != value}
    check_access(teacher, changes, set(documents or ()) - set(assignment.documents.all()))
    for name, value in changes.items():
        setattr(assignment, name, value)
    check_terms(assignment, teacher, check_audience=bool(changes.keys() & {"group", "student"}))
    with transaction.atomic():
        if changes.keys() & MUSIC and assignment.takes.exclude(submitted_at=None).exists():
            raise ApiError("assignment_has_work", "Takes have been submitted for this music. Make a copy instead.", 409)
        if "rubric" in changes and assignment.work.exclude(rubric_points=[]).exists():
            raise ApiError("rubric_in_use", "Work has been marked by this rubric, so it has to stay.", 409)
        assignment.save()
        if documents is not None:
            assignment.documents.set(documents)
        if changes.keys() & AUDIENCE:
            _announce(assignment)
        if "kind" in changes and _has_takes_of_another_form(assignment):
            message = "Students have already recorded for this assignment. Make a new one for this kind of exercise."
            raise ApiError("assignment_has_recordings", message, 409)
        if changes.keys() & {*MUSIC, "options"}:
            # A removed recording cannot be heard again, so its result stands for as long as the music does.
            takes = (
                assignment.takes.all()
                if changes.keys() & MUSIC
                else assignment.takes.filter(recording__removed_at=None)
            )
            for take in takes.defer("assessment"):
                if changes.keys() & {"kind", "version"}:
                    cast(take)
                assess(take)
    return assignment


def _has_takes_of_another_form(assignment: Assignment) -> bool:
    """An answer makes sense only to the kind that it was given to, and a recording to any kind that listens."""
    takes = assignment.takes.filter(recording=None) if KINDS[assignment.kind].recorded else assignment.takes.all()
    return takes.exists()


@transaction.atomic
def copy_assignment(assignment: Assignment, *, classroom: Classroom) -> Assignment:
    """For the whole of the other class. A due time that has passed is left out."""
    check_open(classroom)
    now, copy = timezone.now(), Assignment.objects.get(pk=assignment.pk)
    copy.pk, copy._state.adding = None, True
    copy.classroom, copy.group, copy.student, copy.opens_at = classroom, None, None, max(copy.opens_at, now)
    if copy.due_at and copy.due_at <= now:
        copy.due_at = None
    copy.save()
    copy.documents.set(assignment.documents.all())
    _announce(copy)
    return copy


@transaction.atomic
def delete_assignment(assignment: Assignment, *, with_work: bool) -> None:
    if (students := assignment.work.count()) and not with_work:
        message = f"Deleting it would delete the takes and marks of {students} students."
        raise ApiError("deletion_loses_work", message, 409, students=students)
    assignment.delete()


def check_access(teacher: User, fields: dict[str, Any], documents: Any) -> None:
    """Attaching a thing shows it to a class, so the teacher must have the right to it."""
    allowed: dict[str, Any] = {
        "classroom": classrooms_taught_by(teacher),
        "version": versions_visible_to(teacher),
        "model_recording": uploads_of(teacher),
        "backing_track": uploads_of(teacher),
    }
    wanted = [(rows, fields[name]) for name, rows in allowed.items() if fields.get(name)]
    wanted += [(documents_visible_to(teacher), document) for document in documents]
    if not all(rows.contains(row) for rows, row in wanted):
        raise _not_theirs()


def _not_theirs() -> ApiError:
    return ApiError("attachment_not_found", "The class, piece or file does not exist, or is not yours.", 404)


def check_terms(assignment: Assignment, teacher: User, *, check_audience: bool = True) -> None:
    kind = KINDS[assignment.kind]
    assignment.options = kind.checked_options(assignment.options)
    if kind.may_set and not kind.may_set(teacher, assignment):
        raise _not_theirs()
    assignment.other_hand = kind.other_hand(score_for(assignment), assignment.part) if kind.other_hand else None
    if kind.fit:
        kind.fit(assignment)
    if kind.needs_piece or assignment.version:
        passage_for(assignment)
    if assignment.due_at and assignment.due_at <= assignment.opens_at:
        raise ApiError("due_before_open", "The due time must come after the opening time.")
    if check_audience and not _audience_is_in_class(assignment):
        raise ApiError("audience_not_in_class", "Choose the whole class, one of its groups or one of its students.")


def _audience_is_in_class(assignment: Assignment) -> bool:
    if assignment.group:
        return assignment.student is None and assignment.group.classroom_id == assignment.classroom_id
    return assignment.student is None or audience_of(assignment).exists()


def _announce(assignment: Assignment) -> None:
    InboxItem.objects.filter(assignment=assignment, news=News.ASSIGNED).delete()
    tell(audience_of(assignment), News.ASSIGNED, assignment, at=max(assignment.opens_at, timezone.now()))
