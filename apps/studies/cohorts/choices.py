"""What the dashboard's filters can be set to."""

import msgspec

from apps.accounts.models import User
from apps.classrooms.selectors import classrooms_taught_by
from apps.exercises.kinds import KINDS
from apps.studies.cohorts.cohort import Cohort


class CohortChoice(msgspec.Struct, frozen=True):
    key: str
    name: str


class ClassChoice(CohortChoice, frozen=True):
    term: str | None
    teaching: bool  # The reader teaches it, and so may open its gradebook.


class CohortChoices(msgspec.Struct, frozen=True):
    term: list[CohortChoice]
    teacher: list[CohortChoice]
    classroom: list[ClassChoice]
    kind: list[str]


def choices_for(reader: User) -> CohortChoices:
    cohort = Cohort(reader)
    classes, taught = cohort.classes.values(), set(classrooms_taught_by(reader).values_list("pk", flat=True))
    terms = dict.fromkeys(each.term for each in classes if each.term)
    teachers = User.objects.filter(classrooms_taught__in=cohort.classrooms()).distinct().order_by("username")
    kinds = set(cohort.assignments().values_list("kind", flat=True).distinct())
    return CohortChoices(
        [CohortChoice(str(term.pk), term.name) for term in terms],
        [CohortChoice(str(teacher.pk), teacher.display_name) for teacher in teachers],
        [
            ClassChoice(str(each.pk), each.name, each.term.name if each.term else None, each.pk in taught)
            for each in classes
        ],
        [kind for kind in KINDS if kind in kinds],
    )
