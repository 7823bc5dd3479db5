import msgspec

from apps.exercises.assessing import saving
from apps.exercises.models import Take
from apps.jobs.kinds import Progress, Save
from apps.singing.conducting.kinds import ASSESS_CONDUCTING, plan_for
from mused_engine.singing.conducting.assess import assess_conducting
from mused_engine.singing.conducting.gestures import Gestures


@ASSESS_CONDUCTING.handler
def assess(progress: Progress, *, take_id: str) -> Save:
    take = Take.objects.select_related("assignment__version").get(pk=take_id)
    return saving(take_id, assess_conducting(plan_for(take.assignment), msgspec.convert(take.answer, Gestures)))
