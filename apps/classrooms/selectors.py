from django.db.models import QuerySet

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Enrolment, Standing


def classrooms_taught_by(user: User) -> QuerySet[Classroom]:
    """Whose work this user sees and hears. Being an administrator does not count."""
    return Classroom.objects.filter(teachers=user) if user.teaches else Classroom.objects.none()


def active_enrolments() -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(standing=Standing.ACTIVE)


def enrolments_taught_by(user: User) -> QuerySet[Enrolment]:
    """Present and past students of this user's classes."""
    return Enrolment.objects.filter(classroom__in=classrooms_taught_by(user)).exclude(standing=Standing.INVITED)
