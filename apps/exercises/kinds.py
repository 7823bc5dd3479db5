"""How a subject plugs into the loop: it registers a kind, and handles that kind's job with `assessing.assess_take`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

import msgspec
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.exercises.models import Assignment, OwnPart
from apps.jobs.kinds import JobKind
from mused_engine.errors import InputError, Notice
from mused_engine.score.model import Score

Subject = Literal["singing", "guzheng", "dance"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)

MOST_ANSWER_KB = 256
"""Room for ten taps a second through the longest take."""


Casting = Callable[[Assignment], OwnPart | Notice]
"""One student's part in each assignment, or why they have none. It makes no query."""


class NoOptions(msgspec.Struct, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class ExerciseKind:
    name: str
    assess: JobKind | None = None  # With none, only the teacher judges.
    indicators: tuple[str, ...] = ()
    options: type[msgspec.Struct] = NoOptions
    subject: Subject | None = None
    needs_piece: bool = True  # from the library
    answer: type[msgspec.Struct] | None = None  # what a take may hold, beside or in place of a recording
    recorded: bool = True  # whether a take may hold a recording
    practised: bool = True  # If not, an answer is submitted as it is made, since its score would give hints.
    watched: tuple[str, ...] = ()  # indicators that the teacher marks by eye
    may_set: Callable[[User, Assignment], bool] | None = None  # whether a teacher may use what the options name
    fit: Callable[[Assignment], None] | None = None  # Completes an assignment before it is saved, or refuses it.
    reads: Callable[[Score], Score] | None = None  # The piece as this kind hears it, if not as it is written.
    other_hand: Callable[[Score, int], int | None] | None = None  # The part that one player plays with this one.
    casting: Callable[[User], Casting] | None = None  # for a kind that gives each student a part of their own
    # Among these assignments, the pairs of assignment and student in which the student's part has nothing to do.
    excuses: Callable[[QuerySet[Assignment]], Iterable[tuple[int, int]]] | None = None

    def part_of(self, student: User, assignment: Assignment) -> OwnPart | Notice | None:
        return self.casting(student)(assignment) if self.casting else None

    def checked_options(self, options: Any) -> dict[str, Any]:
        try:
            return msgspec.structs.asdict(_storable(options, self.options))
        except msgspec.ValidationError as error:
            raise InputError("options_invalid", f"The exercise's options are not valid: {error}") from error

    def checked_answer(self, answer: Any) -> msgspec.Struct:
        if self.answer is None:
            raise InputError("take_needs_recording", "This kind of exercise is answered with a recording.")
        if len(msgspec.json.encode(answer)) > MOST_ANSWER_KB * 1024:
            message = f"The answer is over the limit of {MOST_ANSWER_KB} kB."
            raise InputError("answer_too_large", message, kilobytes=MOST_ANSWER_KB)
        try:
            return _storable(answer, self.answer)
        except msgspec.ValidationError as error:
            raise InputError("answer_invalid", f"The answer is not valid: {error}") from error


def _storable(value: Any, shape: type[msgspec.Struct]) -> msgspec.Struct:
    """PostgreSQL's JSON holds no NUL. An escaped backslash is passed over, since "u0000" after one is only text."""
    checked = msgspec.convert(value, shape)
    if rb"\u0000" in msgspec.json.encode(checked).replace(rb"\\", b""):
        raise msgspec.ValidationError("Null characters are not allowed")
    return checked


KINDS: dict[str, ExerciseKind] = {}


def register(kind: ExerciseKind) -> ExerciseKind:
    KINDS[kind.name] = kind
    return kind


def other_hands(score: Score, part: int) -> dict[str, int]:
    found = {name: kind.other_hand(score, part) for name, kind in KINDS.items() if kind.other_hand}
    return {name: other for name, other in found.items() if other is not None}


def usual_tolerances_cents() -> dict[str, int]:
    """Of the kinds that judge pitch."""
    options = ((name, field) for name, kind in KINDS.items() for field in msgspec.structs.fields(kind.options))
    return {name: field.default for name, field in options if field.name == "tolerance_cents"}


def excused_among(assignments: QuerySet[Assignment]) -> set[tuple[int, int]]:
    """Pairs of assignment and student that count as not set, rather than as missing."""
    kinds = KINDS.values()
    return {pair for kind in kinds if kind.excuses for pair in kind.excuses(assignments.filter(kind=kind.name))}


register(ExerciseKind("rubric", needs_piece=False))
