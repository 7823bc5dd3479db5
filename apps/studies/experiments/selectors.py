from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from apps.accounts.models import Role, User
from apps.classrooms.models import Classroom, Enrolment
from apps.classrooms.selectors import active_enrolments, classrooms_taught_by
from apps.exercises.models import Assignment, Take, Work
from apps.jobs.models import State
from apps.studies.models.experiments import OVER, Consent, Outcome, Participant, Phase, Study


def studies_visible_to(user: User) -> QuerySet[Study]:
    if user.is_administrator:
        return Study.objects.all()
    return Study.objects.filter(owner=user) if user.teaches else Study.objects.none()


def participations_of(student: User) -> QuerySet[Participant]:
    """An invitation that was never taken up goes when the study stops taking consent."""
    consented = Q(consent__in=[Consent.GIVEN, Consent.WITHDRAWN])
    return Participant.objects.filter(consented | Q(study__phase=Phase.CONSENT), student=student)


def taking_part(study: Study) -> QuerySet[Participant]:
    return study.participants.filter(consent=Consent.GIVEN)


def in_other_studies_of_its_subject(study: Study) -> QuerySet[Participant]:
    others = Study.objects.filter(subject=study.subject).exclude(phase__in=OVER).exclude(pk=study.pk)
    return Participant.objects.filter(study__in=others, consent=Consent.GIVEN)


def eligible_classes(study: Study) -> dict[int, int]:
    return eligible_among(study.classrooms.all(), study.arms.exclude(groups=None).values_list("groups", flat=True))


def eligible_among(classrooms: QuerySet[Classroom], groups: Collection[int]) -> dict[int, int]:
    """Each student who can be invited, with the one class that they count in: the first of them that they joined."""
    enrolments = _enrolled(classrooms).filter(student__role=Role.STUDENT, student__is_active=True)
    if groups:
        enrolments = enrolments.filter(groups__in=groups)
    return dict(enrolments.order_by("-pk").values_list("student", "classroom"))


def enrolments_in(study: Study) -> QuerySet[Enrolment]:
    return _enrolled(study.classrooms.all())


def _enrolled(classrooms: QuerySet[Classroom]) -> QuerySet[Enrolment]:
    return active_enrolments().filter(classroom__in=classrooms.filter(archived=False))


def tests_of(participants: QuerySet[Participant]) -> QuerySet[Assignment]:
    return Assignment.objects.filter(
        Q(pk__in=participants.values("pre_test")) | Q(pk__in=participants.values("post_test"))
    )


def handed_in(participants: QuerySet[Participant]) -> QuerySet[Work]:
    """A recording that turned out to be unreadable is no test, and nobody has to mark it."""
    work = Work.objects.filter(assignment__in=tests_of(participants), take__isnull=False)
    return work.exclude(take__recording__job__state=State.FAILED)


def counted_takes(study: Study) -> QuerySet[Take]:
    return Take.objects.filter(pk__in=handed_in(taking_part(study)).values("take"))


def awaiting_marks(study: Study) -> int:
    """In all. Were it told by student or group, a marker could watch whose test they had just marked."""
    if (study.phase, study.outcome) != (Phase.SCORING, Outcome.MARK):
        return 0
    return handed_in(taking_part(study)).filter(mark=None).count()


def blind_work_for(marker: User) -> QuerySet[Work]:
    """Only once both tests have closed, and in the order of their random ids. Adds the study's `title`."""
    participants = Participant.objects.filter(
        consent=Consent.GIVEN, study__phase=Phase.SCORING, study__outcome=Outcome.MARK
    )
    work = handed_in(participants).filter(assignment__classroom__in=classrooms_taught_by(marker))
    title = Coalesce("assignment__pre_test_of__study__title", "assignment__post_test_of__study__title")
    return work.annotate(title=title).order_by("title", "pk")
