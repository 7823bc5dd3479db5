"""A class's singers, with what helps a teacher to place them."""

import msgspec

from apps.classrooms.models import Classroom
from apps.classrooms.selectors import active_enrolments
from mused_engine.singing.choir.voices import Voice, voices_suiting


class SungRange(msgspec.Struct, frozen=True):
    lowest: int  # a MIDI number
    highest: int


class Singer(msgspec.Struct, frozen=True):
    id: int
    username: str
    name: str
    voice: Voice | None
    range: SungRange | None
    suited: list[Voice]  # every voice part, the best for the range first; none without a range


class Singers(msgspec.Struct, frozen=True):
    singers: list[Singer]


def singers_in(classroom: Classroom) -> Singers:
    person = ("student", "student__username", "student__name", "placement__voice")
    ends = ("student__vocal_range__lowest", "student__vocal_range__highest")
    enrolments = active_enrolments().filter(classroom=classroom).order_by("student__username")
    singers = []
    for student, username, name, voice, lowest, highest in enrolments.values_list(*person, *ends):
        sung, suited = (SungRange(lowest, highest), voices_suiting(lowest, highest)) if lowest else (None, [])
        singers.append(Singer(student, username, name, voice, sung, suited))
    return Singers(singers)
