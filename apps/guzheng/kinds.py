from typing import Annotated

import msgspec

from apps.exercises.kinds import ExerciseKind, register
from apps.exercises.models import Assignment
from apps.exercises.music import passage_for, score_for
from apps.guzheng.selectors import tuning_saved_with
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from mused_engine.fingering.hands import other_hand_of
from mused_engine.guzheng.indicators import CATALOGUE, INDICATORS, TOLERANCE_CENTS
from mused_engine.guzheng.instrument import tuning_of


class GuzhengOptions(msgspec.Struct, forbid_unknown_fields=True):
    tuning: str | None = None  # With none, the piece's own is filled in.
    tolerance_cents: Annotated[int, msgspec.Meta(ge=10, le=200)] = TOLERANCE_CENTS


def fit_to_guzheng(assignment: Assignment) -> None:
    """The tuning is stored, so that the student is told the one that they will be judged in."""
    assignment.line = None  # The strings of both hands ring together.
    tuning = tuning_of(score_for(assignment), assignment.options["tuning"] or tuning_saved_with(assignment.version))
    passage = passage_for(assignment)
    for pitch, bar in zip(passage.pitches.tolist(), passage.bars.tolist(), strict=True):
        tuning.place(pitch, bar=bar)
    assignment.options["tuning"] = tuning.name


ASSESS_GUZHENG = JobKind("assess_guzheng", Lane.QUICK)
WATCHED = tuple(indicator.name for indicator in CATALOGUE if indicator.source == "video")

register(
    ExerciseKind(
        "guzheng",
        ASSESS_GUZHENG,
        INDICATORS,
        GuzhengOptions,
        subject="guzheng",
        watched=WATCHED,
        fit=fit_to_guzheng,
        other_hand=other_hand_of,
    )
)
