from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django.shortcuts import get_object_or_404
from django.utils import timezone

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.core.deleting import after_deleting
from apps.core.errors import ApiError
from apps.exercises.kinds import KINDS
from apps.exercises.models import Assignment, News, OwnPart, Stage, Take, Work, is_late
from apps.exercises.selectors import attempts_by, current_homework
from apps.exercises.services.inbox import tell
from apps.jobs import services as jobs
from apps.jobs.models import Job, State
from apps.recordings.models import Recording
from apps.recordings.signals import recording_measured
from mused_engine.errors import Notice


@transaction.atomic
def add_take(
    assignment: Assignment, recording: Recording, *, student: User, answer: Any = None, from_teacher: bool = False
) -> Take:
    """A recording is a take once, so a retry gives the same take."""
    kind = KINDS[assignment.kind]
    if not kind.recorded:
        raise ApiError("take_needs_answer", "This kind of exercise is answered on the page, not with a recording.")
    checked = None if answer is None else kind.checked_answer(answer)
    # Locked, so that a conversion that ends now either has stored the duration or will find this take.
    recorded_s = Recording.objects.select_for_update().get(pk=recording.pk).duration_s
    fields = {"answer": checked, "from_teacher": from_teacher, "recorded_s": recorded_s}
    return _add_once({"recording": recording}, assignment, student, **fields)


@transaction.atomic
def add_answer(assignment: Assignment, answer: Any, *, student: User, take_id: UUID, answering_s: float) -> Take:
    """A take with no recording. Its sender chooses its id, so a retry gives the same take."""
    kind = KINDS[assignment.kind]
    take = _add_once({"pk": take_id}, assignment, student, answer=kind.checked_answer(answer), answering_s=answering_s)
    if not kind.practised:
        submit(take)
    return take


def _add_once(identity: dict[str, Any], assignment: Assignment, student: User, **fields: Any) -> Take:
    take, created = Take.objects.get_or_create(
        **identity, defaults={"assignment": assignment, "student": student, **fields}
    )
    if (take.assignment_id, take.student_id) != (assignment.pk, student.pk):
        raise ApiError("recording_in_use", "This recording is already a take for something else.", 409)
    if created:
        if refusal := cast(take):
            raise ApiError(refusal.code, refusal.message, 409)
        assess(take)
    return take


def cast(take: Take) -> Notice | None:
    """Give the take its student's present part, or say why they have none."""
    own = KINDS[take.assignment.kind].part_of(take.student, take.assignment)
    if isinstance(own, OwnPart) or take.own_part:
        take.section, take.part, take.line = own if isinstance(own, OwnPart) else ("", None, None)
        take.save(update_fields=["section", "part", "line"])
    return own if isinstance(own, Notice) else None


def assess(take: Take) -> None:
    """Queue the take's assessment, in place of any that it has. The job has no owner, who could cancel a bad score."""
    Job.objects.filter(take=take).delete()
    kind = KINDS[take.assignment.kind]
    take.job = jobs.enqueue(kind.assess, take_id=take.pk) if kind.assess else None
    take.assessment, take.auto_score, take.indicators = None, None, {}
    take.save(update_fields=["job", "assessment", "auto_score", "indicators"])


def obstacle_to_submitting(assignment: Assignment, work: Work | None, *, current: bool, attempts: int) -> Notice | None:
    if not current:
        return Notice("assignment_closed", "This assignment is no longer open to you.")
    if work and work.stage == Stage.AGAIN:
        return None
    if not assignment.accepts_late and is_late(timezone.now(), assignment.due_at):
        return Notice("too_late", "The due time has passed, and this assignment takes no late work.")
    if assignment.max_attempts is not None and attempts >= assignment.max_attempts:
        if not KINDS[assignment.kind].practised:
            return Notice("no_answers_left", "You have used all your attempts.")
        return Notice("no_attempts_left", "You have used all your attempts. You can still practise.")
    return None


def obstacle_in_standing(homework: Any) -> Notice | None:
    """For an assignment that has been through `with_own_standing`."""
    work, attempts = next(iter(homework.own_work), None), len(homework.own_attempts)
    return obstacle_to_submitting(homework, work, current=homework.is_current, attempts=attempts)


@transaction.atomic
def submit(take: Take) -> None:
    """Make this the take that counts. A mark that the teacher has given stands until they change it."""
    assignment, student = take.assignment, take.student
    work = _locked_work(assignment, student)
    if _is_submitted(take):
        return
    if take.conversion and take.conversion.state == State.FAILED:
        raise ApiError("take_unusable", "This recording could not be read, so it cannot be submitted.", 409)
    if take.recording:
        take.recording.check_kept()
    current = current_homework(student).contains(assignment)
    attempts = attempts_by(student).filter(assignment=assignment).count()
    if obstacle := obstacle_to_submitting(assignment, work, current=current, attempts=attempts):
        raise ApiError(obstacle.code, obstacle.message, 409)
    if work.stage != Stage.AGAIN:
        work.handed_in_at = timezone.now()
    _count(take, work)
    if not assignment.blind:
        tell(assignment.classroom.teachers.all(), News.SUBMITTED, assignment)


@transaction.atomic
def hand_in_for(student: User, assignment: Assignment, recording: Recording, *, teacher: User) -> Take:
    """A take that reached the teacher some other way. It becomes the student's, to export or to be erased with."""
    work = _locked_work(assignment, student)
    take = add_take(assignment, recording, student=student, from_teacher=True)
    if not take.submitted_at:
        _give(recording, student)
        work.handed_in_at = None
        _count(take, work)
        log("take_uploaded", actor=teacher, subject=student, assignment=assignment.pk, take=take.pk)
    return take


@transaction.atomic
def delete_take(take: Take, *, user: User) -> None:
    """A student deletes their practice. A teacher takes back an upload that they matched to the wrong student."""
    work = _locked_work(take.assignment, take.student) if take.from_teacher else None
    submitted = _is_submitted(take)
    if (user == take.student) if take.from_teacher else submitted:
        raise ApiError("take_submitted", "A submitted take cannot be deleted.", 409)
    if work:
        log("take_withdrawn", actor=user, subject=take.student, assignment=take.assignment_id, take=take.pk)
        if work.take_id == take.pk:
            _fall_back(work, take)
    take.delete()


def _fall_back(work: Work, withdrawn: Take) -> None:
    others = work.student.takes.filter(assignment=work.assignment).exclude(submitted_at=None).exclude(pk=withdrawn.pk)
    work.take = take = others.order_by("submitted_at").last()
    work.handed_in_at = take.submitted_at if take and not take.from_teacher else None
    if work.marked_take_id in (withdrawn.pk, None):
        work.watched = {}
    if work.marked_take_id == withdrawn.pk:  # The mark was for somebody else's singing.
        work.mark, work.rubric_points, work.marked_at = None, [], None
    work.stage = work.stage_by_mark()
    work.save()


def _locked_work(assignment: Assignment, student: User) -> Work:
    """One student's submissions queue here, so that two at once cannot both be the last attempt."""
    return Work.objects.select_for_update().get_or_create(assignment=assignment, student=student)[0]


def _is_submitted(take: Take) -> bool:
    """Locks the take, so that one tab cannot delete it while another submits it."""
    return get_object_or_404(Take.objects.select_for_update().only("submitted_at"), pk=take.pk).submitted_at is not None


def _count(take: Take, work: Work) -> None:
    take.submitted_at = timezone.now()
    take.save(update_fields=["submitted_at"])
    work.take, work.stage = take, Stage.TO_MARK
    work.save()


def _give(recording: Recording, student: User) -> None:
    Recording.objects.filter(pk=recording.pk).update(owner=student)
    Job.objects.filter(recording=recording).update(owner=student)


@receiver(recording_measured)
def _copy_duration(recording_id: UUID, **_: Any) -> None:
    duration_s = Recording.objects.filter(pk=recording_id).values("duration_s")
    Take.objects.filter(recording=recording_id).update(recorded_s=duration_s)


@after_deleting(Take)
def _delete_what_only_the_takes_used(takes: list[Take]) -> None:
    Job.objects.filter(pk__in=[take.job_id for take in takes if take.job_id]).delete()
    Recording.objects.filter(pk__in=[take.recording_id for take in takes if take.recording_id]).delete()
