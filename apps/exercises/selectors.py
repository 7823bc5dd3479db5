"""Who sees what. Lists, details, files and exports all start from here."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Group
from apps.classrooms.selectors import active_enrolments, classrooms_taught_by
from apps.exercises.models import Assignment, InboxItem, Stage, Take, Work
from apps.jobs.models import State
from apps.library.selectors import version_grants
from apps.recordings.selectors import document_grants, recording_grants


def coursework() -> QuerySet[Assignment]:
    """What grades, averages and statistics are made of: everything but the blind tests of studies."""
    return Assignment.objects.filter(blind=False)


def assignments_taught_by(user: User) -> QuerySet[Assignment]:
    return coursework().filter(classroom__in=classrooms_taught_by(user))


def current_homework(student: User) -> QuerySet[Assignment]:
    """What the student may record for: open, and meant for them, in a class that they are still in."""
    enrolments = active_enrolments().filter(student=student, classroom__archived=False)
    return Assignment.objects.filter(
        Q(group=None, student=None, blind=False)
        | Q(student=student)
        | Q(group__in=Group.objects.filter(members__in=enrolments)),
        classroom__in=enrolments.values("classroom"),
        opens_at__lte=timezone.now(),
    )


def homework_of(student: User) -> QuerySet[Assignment]:
    """Their current homework, and whatever they worked on before they left a class or a group."""
    return Assignment.objects.filter(
        Q(pk__in=current_homework(student))
        | Q(pk__in=student.takes.values("assignment"))
        | Q(pk__in=student.work.values("assignment"))
    )


def assignments_visible_to(user: User) -> QuerySet[Assignment]:
    return Assignment.objects.filter(Q(pk__in=homework_of(user)) | Q(pk__in=assignments_taught_by(user)))


def audience_of(assignment: Assignment) -> QuerySet[User]:
    enrolments = active_enrolments().filter(classroom=assignment.classroom_id)
    if assignment.group_id:
        enrolments = enrolments.filter(groups=assignment.group_id)
    if assignment.student_id:
        enrolments = enrolments.filter(student=assignment.student_id)
    return User.objects.filter(pk__in=enrolments.values("student"))


def students_of(assignment: Assignment) -> QuerySet[User]:
    """Its audience, and anyone who handed in before leaving it."""
    return User.objects.filter(Q(pk__in=audience_of(assignment)) | Q(pk__in=assignment.work.values("student")))


def takes_visible_to(user: User) -> QuerySet[Take]:
    """Teachers hear what was submitted to them. Practice is private."""
    submitted = Q(submitted_at__isnull=False, assignment__in=assignments_taught_by(user))
    return Take.objects.filter(Q(student=user) | submitted)


def work_taught_by(user: User) -> QuerySet[Work]:
    return Work.objects.filter(assignment__in=assignments_taught_by(user))


def work_visible_to(user: User) -> QuerySet[Work]:
    return Work.objects.filter(Q(student=user) | Q(assignment__in=assignments_taught_by(user)))


def inbox_of(user: User) -> QuerySet[InboxItem]:
    return user.inbox.filter(at__lte=timezone.now(), assignment__in=assignments_visible_to(user))


def attempts_by(student: User) -> QuerySet[Take]:
    """A recording that turned out to be unreadable costs no attempt."""
    submitted = student.takes.filter(submitted_at__isnull=False, from_teacher=False)
    return submitted.exclude(recording__job__state=State.FAILED)


def with_own_standing(homework: QuerySet[Assignment], student: User) -> QuerySet[Assignment]:
    """Adds `is_current`, `own_work` and `own_attempts`."""
    work = student.work.select_related("take", "student").defer("take__assessment")
    return homework.annotate(is_current=Exists(current_homework(student).filter(pk=OuterRef("pk")))).prefetch_related(
        Prefetch("work", work, "own_work"),
        Prefetch("takes", attempts_by(student).only("assignment", "student"), "own_attempts"),
    )


def with_counts(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    return assignments.annotate(
        submitted=Count("work__take"), to_mark=Count("work", filter=Q(work__stage=Stage.TO_MARK))
    )


@version_grants.add
def _versions_set_as_work(user: User) -> Q:
    return Q(pk__in=assignments_visible_to(user).values("version"))


@recording_grants.add
def _takes_and_attached_recordings(user: User) -> Q:
    assignments = assignments_visible_to(user)
    return (
        Q(pk__in=takes_visible_to(user).exclude(recording=None).values("recording"))
        | Q(pk__in=assignments.values("model_recording"))
        | Q(pk__in=assignments.values("backing_track"))
    )


@document_grants.add
def _attached_documents(user: User) -> Q:
    return Q(pk__in=assignments_visible_to(user).values("documents"))
