from django.db.models import QuerySet

from apps.accounts.models import User
from apps.exercises.models import Assignment, Take
from apps.exercises.selectors import assignments_taught_by
from apps.singing.choir.kinds import CHOIR
from apps.singing.choir.models import Mix, Stem


def choir_work_taught_by(user: User) -> QuerySet[Assignment]:
    return assignments_taught_by(user).filter(kind=CHOIR.name)


def stems_audible_to(user: User) -> QuerySet[Stem]:
    """The class's teachers only: a singer would hear their classmates."""
    return Stem.objects.filter(mix__assignment__in=choir_work_taught_by(user))


def counted_takes(assignment: Assignment) -> QuerySet[Take]:
    """Each singer's last submitted."""
    return Take.objects.filter(pk__in=assignment.work.values("take")).exclude(section="")


def mix_of(assignment: Assignment) -> Mix | None:
    return Mix.objects.filter(assignment=assignment).select_related("job").first()
