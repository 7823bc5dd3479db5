from typing import Annotated

import msgspec

from apps.exercises.kinds import ExerciseKind, register
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from mused_engine.singing.indicators import INDICATORS, TOLERANCE_CENTS


class SingingOptions(msgspec.Struct, forbid_unknown_fields=True):
    tolerance_cents: Annotated[int, msgspec.Meta(ge=10, le=200)] = TOLERANCE_CENTS


ASSESS_SINGING = JobKind("assess_singing", Lane.QUICK)

register(ExerciseKind("singing", ASSESS_SINGING, INDICATORS, SingingOptions, subject="singing"))
