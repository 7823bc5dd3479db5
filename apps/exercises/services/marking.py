from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.models import Assignment, Comment, News, Stage, Work
from apps.exercises.services.inbox import tell


def open_work(assignment: Assignment, student: User) -> Work:
    """Lets a teacher mark, or write to, a student who has submitted nothing."""
    return Work.objects.get_or_create(assignment=assignment, student=student)[0]


@transaction.atomic
def mark_work(work: Work, *, teacher: User, take: UUID | None, mark: float | None, rubric_points: list[float]) -> None:
    """`take` is the one that the teacher heard. With no `mark`, the rubric gives it; with neither, it is taken back."""
    work = locked_as_heard(work, take)
    if rubric_points:
        by_rubric = _rubric_mark(work.assignment, rubric_points)
        mark = by_rubric if mark is None else mark
    changed = (mark, rubric_points) != (work.mark, work.rubric_points)
    if changed:
        details = {"before": work.mark, "after": mark, "rubric_points": rubric_points}
        log("mark_changed", actor=teacher, subject=work.student, assignment=work.assignment_id, **details)
    if mark is None:
        work.marked_take_id = work.marked_at = None
    elif changed or work.stage == Stage.TO_MARK:
        work.marked_take_id, work.marked_at = take, timezone.now()
        tell([work.student], News.MARKED, work.assignment, work)
    if work.stage != Stage.AGAIN:
        work.stage = work.stage_by_mark()
    work.mark, work.rubric_points = mark, rubric_points
    work.save()


def locked_as_heard(work: Work, take: UUID | None) -> Work:
    work = Work.objects.select_for_update().get(pk=work.pk)
    if take != work.take_id:
        raise ApiError("take_changed", "The student has just submitted another take. Listen to it first.", 409)
    return work


def _rubric_mark(assignment: Assignment, points: list[float]) -> float:
    most = [float(criterion["points"]) for criterion in assignment.rubric]
    if len(points) != len(most) or any(given > limit for given, limit in zip(points, most, strict=True)):
        raise ApiError("rubric_points_invalid", "Give points for each criterion, and no more than it is worth.")
    return round(100 * sum(points) / sum(most), 1)


@transaction.atomic
def ask_again(work: Work, *, teacher: User, again: bool) -> None:
    work = Work.objects.select_for_update().get(pk=work.pk)
    if again == (work.stage == Stage.AGAIN):
        return
    work.stage = Stage.AGAIN if again else work.stage_by_mark()
    work.save(update_fields=["stage"])
    log("asked_again" if again else "unasked_again", actor=teacher, subject=work.student, assignment=work.assignment_id)
    if again:
        tell([work.student], News.AGAIN, work.assignment, work)
    else:
        work.student.inbox.filter(work=work, news=News.AGAIN).delete()


@transaction.atomic
def add_comment(work: Work, *, author: User, **fields: Any) -> Comment:
    if work.assignment.blind:
        raise ApiError("test_is_blind", "A study's test is marked without names, so it takes no comments.", 409)
    readers = work.assignment.classroom.teachers.all() if author == work.student else [work.student]
    tell(readers, News.COMMENT, work.assignment, work)
    return work.comments.create(author=author, take_id=work.take_id, **fields)
