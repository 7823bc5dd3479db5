from typing import Any

from django.dispatch import receiver

from apps.exercises.assessing import assess_take, saving
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from apps.singing.kinds import ASSESS_SINGING
from apps.singing.rhythm.judging import judge_rhythm
from apps.singing.rhythm.kinds import ASSESS_RHYTHM
from mused_engine.singing.assess import assess_recording, warm_up


@ASSESS_SINGING.handler
def assess_singing(progress: Progress, *, take_id: str) -> Save:
    return assess_take(take_id, assess_recording)


@ASSESS_RHYTHM.handler
def assess_rhythm(progress: Progress, *, take_id: str) -> Save:
    return saving(take_id, judge_rhythm(take_id))


@receiver(worker_starting)
def warm_up_singing(lane: str, **_: Any) -> None:
    if lane == ASSESS_SINGING.lane:
        warm_up()
