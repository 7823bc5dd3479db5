"""How a subject plugs into the loop: it registers a kind, and handles that kind's job with `assessing.assess_take`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from apps.exercises.models import Assignment
from apps.jobs.kinds import JobKind
from mused_engine.errors import InputError


class NoOptions(msgspec.Struct, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class ExerciseKind:
    name: str
    assess: JobKind | None = None  # With none, only the teacher judges, and the assignment needs no piece.
    indicators: tuple[str, ...] = ()
    options: type[msgspec.Struct] = NoOptions
    watched: tuple[str, ...] = ()  # indicators that the teacher marks by eye
    fit: Callable[[Assignment], None] | None = None  # Completes an assignment before it is saved, or refuses it.

    def checked_options(self, options: Any) -> dict[str, Any]:
        try:
            return msgspec.structs.asdict(msgspec.convert(options, self.options))
        except msgspec.ValidationError as error:
            raise InputError("options_invalid", f"The exercise's options are not valid: {error}") from error


KINDS: dict[str, ExerciseKind] = {}


def register(kind: ExerciseKind) -> ExerciseKind:
    KINDS[kind.name] = kind
    return kind


register(ExerciseKind("rubric"))
