import msgspec

from apps.exercises.kinds import ExerciseKind, register
from apps.exercises.models import Assignment, OwnPart
from apps.exercises.music import bars_of, has_notes, passage_for, score_for
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from mused_engine.errors import InputError
from mused_engine.singing.conducting.assess import FEWEST_BEATS, INDICATORS
from mused_engine.singing.conducting.gestures import MOST_BEATS, Gestures
from mused_engine.singing.conducting.plan import ConductingPlan, plan_of

MOST_SET_BEATS = MOST_BEATS // 2
"""It leaves a take room for slips."""


class ConductingOptions(msgspec.Struct, forbid_unknown_fields=True):
    subdivided: bool = False  # 6/8 in six rather than in two


def plan_for(assignment: Assignment) -> ConductingPlan:
    score = score_for(assignment)
    return plan_of(score, bars=bars_of(assignment, score), speed=assignment.speed, **assignment.options)


def fit_to_conductor(assignment: Assignment) -> None:
    """A conductor has every part. The assignment's own is only the first that has a note in these bars."""
    parts = range(len(score_for(assignment).parts))
    assignment.part = next((part for part in parts if has_notes(assignment, OwnPart("", part, None))), 0)
    assignment.line = None
    passage_for(assignment)
    if not FEWEST_BEATS <= (count := len(plan_for(assignment).beats)) <= MOST_SET_BEATS:
        message = f"A passage to conduct needs from {FEWEST_BEATS} to {MOST_SET_BEATS} beats, and this has {count}."
        raise InputError("conducting_passage_length", message, fewest=FEWEST_BEATS, most=MOST_SET_BEATS, beats=count)


ASSESS_CONDUCTING = JobKind("assess_conducting", Lane.QUICK)

CONDUCTING = register(
    ExerciseKind(
        "conducting",
        ASSESS_CONDUCTING,
        INDICATORS,
        ConductingOptions,
        subject="singing",
        answer=Gestures,
        recorded=False,
        fit=fit_to_conductor,
    )
)
