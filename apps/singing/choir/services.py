from collections.abc import Mapping

from django.db import transaction

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.classrooms.selectors import active_enrolments
from apps.classrooms.services.classes import check_open
from apps.core.errors import ApiError
from apps.exercises.models import Assignment
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.singing.choir.models import Mix, Placement, VocalRange
from apps.singing.choir.selectors import counted_takes
from mused_engine.singing.choir.vocal_range import Readings, range_of
from mused_engine.singing.choir.voices import Voice

MIX_CHOIR = JobKind("mix_choir", Lane.SLOW)


@transaction.atomic
def place_singers(classroom: Classroom, voices: Mapping[int, Voice | None]) -> None:
    """By student. None takes a voice part away, and students who are not named keep theirs."""
    check_open(classroom)
    enrolments = dict(active_enrolments().filter(classroom=classroom).values_list("student", "pk"))
    if voices.keys() - enrolments.keys():
        raise ApiError("singer_not_in_class", "One of these students is no longer in the class.", 409)
    Placement.objects.filter(enrolment__in=[enrolments[each] for each, voice in voices.items() if not voice]).delete()
    placed = [Placement(enrolment_id=enrolments[each], voice=voice) for each, voice in voices.items() if voice]
    Placement.objects.bulk_create(placed, update_conflicts=True, update_fields=["voice"], unique_fields=["enrolment"])


def find_range(student: User, *, downward: Readings, upward: Readings) -> VocalRange:
    lowest, highest = range_of(downward, upward)
    return VocalRange.objects.update_or_create(student=student, defaults={"lowest": lowest, "highest": highest})[0]


@transaction.atomic
def start_mix(assignment: Assignment, *, teacher: User) -> None:
    """In place of any earlier one. Its takes are fixed now, so that deleting one of them also stops the job."""
    Assignment.objects.select_for_update().get(pk=assignment.pk)  # Two teachers at once queue here.
    Mix.objects.filter(assignment=assignment).delete()
    mix = Mix(assignment=assignment)
    mix.job = jobs.enqueue(MIX_CHOIR, owner=teacher, mix_id=mix.pk)
    mix.save()
    mix.takes.set(counted_takes(assignment).filter(recording__removed_at=None).only("pk"))
