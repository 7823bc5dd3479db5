from collections.abc import Iterator

import msgspec
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.exercises.kinds import Casting, ExerciseKind, register
from apps.exercises.models import Assignment, OwnPart
from apps.exercises.music import has_notes, score_for
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.singing.choir.models import Placement
from apps.singing.kinds import SingingOptions
from mused_engine.errors import Notice
from mused_engine.singing.choir.casting import Place, guess_places
from mused_engine.singing.choir.voices import Voice
from mused_engine.singing.indicators import INDICATORS


class ChoirOptions(SingingOptions):
    voices: dict[Voice, Place] = {}  # Those that are left out are guessed.
    resting: list[Voice] = []  # Filled in: those whose line has no note in the bars that were set.


def fit_to_choir(assignment: Assignment) -> None:
    """The guess is stored, so that it cannot change under the singers. The assignment's own part is the top one."""
    places = guess_places(score_for(assignment)) | assignment.options["voices"]
    sounding = [
        place for place in dict.fromkeys(places.values()) if has_notes(assignment, OwnPart("", place.part, place.line))
    ]
    top = (sounding or [places["soprano"]])[0]
    assignment.part, assignment.line = top.part, top.line
    resting = [voice for voice, place in places.items() if place not in sounding]
    assignment.options |= {"voices": msgspec.to_builtins(places), "resting": resting}


def casting_of(student: User) -> Casting:
    voices = dict(Placement.objects.filter(enrolment__student=student).values_list("enrolment__classroom", "voice"))

    def part_in(assignment: Assignment) -> OwnPart | Notice:
        voice = voices.get(assignment.classroom_id)
        if voice is None:
            return Notice("no_voice_part", "The teacher has not yet given this singer a voice part.")
        if voice in assignment.options["resting"]:
            return Notice("voice_part_rests", "This singer's voice part has no notes in these bars.")
        return OwnPart(voice, **assignment.options["voices"][voice])

    return part_in


def resting_singers(assignments: QuerySet[Assignment]) -> Iterator[tuple[int, int]]:
    voices = assignments.exclude(options__resting=[]).values_list(
        "pk", "options__resting", "classroom__enrolments__student", "classroom__enrolments__placement__voice"
    )
    return ((assignment, student) for assignment, resting, student, voice in voices if voice in resting)


ASSESS_CHOIR = JobKind("assess_choir", Lane.QUICK)

CHOIR = register(
    ExerciseKind(
        "choir",
        ASSESS_CHOIR,
        INDICATORS,
        ChoirOptions,
        subject="singing",
        fit=fit_to_choir,
        casting=casting_of,
        excuses=resting_singers,
    )
)
