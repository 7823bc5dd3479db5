"""How a subject plugs into the loop: it registers a kind, and handles that kind's job with `assessing.assess_take`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

import msgspec

from apps.exercises.models import Assignment
from apps.jobs.kinds import JobKind
from mused_engine.errors import InputError
from mused_engine.score.model import Score

Subject = Literal["singing", "guzheng", "dance"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)


class NoOptions(msgspec.Struct, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class ExerciseKind:
    name: str
    assess: JobKind | None = None  # With none, only the teacher judges, and the assignment needs no piece.
    indicators: tuple[str, ...] = ()
    options: type[msgspec.Struct] = NoOptions
    subject: Subject | None = None
    answer: type[msgspec.Struct] | None = None  # what a take may hold, beside or in place of a recording
    recorded: bool = True  # whether a take may hold a recording
    watched: tuple[str, ...] = ()  # indicators that the teacher marks by eye
    fit: Callable[[Assignment], None] | None = None  # Completes an assignment before it is saved, or refuses it.
    other_hand: Callable[[Score, int], int | None] | None = None  # The part that one player plays with this one.

    def checked_options(self, options: Any) -> dict[str, Any]:
        try:
            return msgspec.structs.asdict(msgspec.convert(options, self.options))
        except msgspec.ValidationError as error:
            raise InputError("options_invalid", f"The exercise's options are not valid: {error}") from error

    def checked_answer(self, answer: Any) -> msgspec.Struct:
        if self.answer is None:
            raise InputError("take_needs_recording", "This kind of exercise is answered with a recording.")
        try:
            return msgspec.convert(answer, self.answer)
        except msgspec.ValidationError as error:
            raise InputError("answer_invalid", f"The answer is not valid: {error}") from error


KINDS: dict[str, ExerciseKind] = {}


def register(kind: ExerciseKind) -> ExerciseKind:
    KINDS[kind.name] = kind
    return kind


def other_hands(score: Score, part: int) -> dict[str, int]:
    found = {name: kind.other_hand(score, part) for name, kind in KINDS.items() if kind.other_hand}
    return {name: other for name, other in found.items() if other is not None}


register(ExerciseKind("rubric"))
