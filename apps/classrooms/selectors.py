import re
import unicodedata

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from apps.accounts.models import LogEntry, Role, User
from apps.classrooms.models import AccessChange, Classroom, Enrolment, Group, JoinCode, Standing, Term


def classrooms_taught_by(user: User) -> QuerySet[Classroom]:
    """Whose work this user sees and hears. Being an administrator does not count."""
    return Classroom.objects.filter(teachers=user) if user.teaches else Classroom.objects.none()


def classrooms_managed_by(user: User) -> QuerySet[Classroom]:
    """Whose students, groups and settings this user may change."""
    return Classroom.objects.all() if user.is_administrator else classrooms_taught_by(user)


def classrooms_visible_to(user: User) -> QuerySet[Classroom]:
    if user.teaches:
        return classrooms_managed_by(user)
    return Classroom.objects.filter(pk__in=active_enrolments().filter(student=user).values("classroom"))


def with_summary(classrooms: QuerySet[Classroom], user: User) -> QuerySet[Classroom]:
    """Adds `student_count` and `teaching`, and puts the latest term first."""
    summarised = Classroom.objects.filter(pk__in=classrooms).annotate(
        student_count=Count("enrolments", filter=Q(enrolments__standing=Standing.ACTIVE)),
        teaching=Exists(classrooms_taught_by(user).filter(pk=OuterRef("pk"))),
    )
    latest_first = F("term__starts_on").desc(nulls_last=True)
    return summarised.select_related("term").prefetch_related("teachers").order_by(latest_first, "term", "name", "pk")


def terms_managed_by(user: User) -> QuerySet[Term]:
    """Terms are shared, so a teacher may change only those that nobody else's class is in."""
    return Term.objects.exclude(classroom__in=Classroom.objects.exclude(pk__in=classrooms_managed_by(user)))


def active_enrolments() -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(standing=Standing.ACTIVE)


def members_of(classroom: Classroom) -> QuerySet[Enrolment]:
    """Present and past students. An invitation makes nobody a member."""
    return classroom.enrolments.exclude(standing=Standing.INVITED)


def groups_managed_by(user: User) -> QuerySet[Group]:
    """With their present members as `present`."""
    groups = Group.objects.filter(classroom__in=classrooms_managed_by(user)).order_by("name")
    return groups.prefetch_related(Prefetch("members", active_enrolments().order_by("student"), "present"))


def invitations() -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(standing=Standing.INVITED)


def invitations_to(user: User) -> QuerySet[Enrolment]:
    return invitations().filter(student=user, student__role=Role.STUDENT, classroom__archived=False)


def live_codes() -> QuerySet[JoinCode]:
    return JoinCode.objects.filter(expires_at__gt=timezone.now(), classroom__archived=False)


def classroom_with_code(typed: str) -> Classroom | None:
    """Case, spaces, hyphens and a Chinese keyboard's full-width letters make no difference."""
    code = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())
    return Classroom.objects.filter(join_code__in=live_codes().filter(code=code)).first()


def in_care_of(user: User) -> QuerySet[Enrolment]:
    """The students whose password this teacher could reset already."""
    return active_enrolments().filter(classroom__in=classrooms_taught_by(user).filter(archived=False), in_care=True)


def gone_to_others(classroom: Classroom, user: User) -> set[int]:
    """Those of its students whose accounts hold work for other teachers, and who are no longer in this one's care."""
    elsewhere = Enrolment.objects.exclude(standing=Standing.INVITED).exclude(classroom__in=classrooms_managed_by(user))
    elsewhere = elsewhere.filter(student__in=classroom.enrolments.values("student"))
    return set(elsewhere.exclude(student__in=in_care_of(user).values("student")).values_list("student", flat=True))


def present_students(classroom: Classroom) -> QuerySet[User]:
    enrolments = active_enrolments().filter(classroom=classroom, classroom__archived=False)
    return User.objects.filter(pk__in=enrolments.values("student"), role=Role.STUDENT, is_active=True)


def access_log_of(classroom: Classroom) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(action__in=AccessChange.values, details__classroom=classroom.pk)
    return entries.select_related("actor", "subject").order_by("-pk")
