from typing import Any

from django.dispatch import receiver

from apps.exercises.assessing import assess_take
from apps.exercises.models import Assignment, Take
from apps.exercises.music import passage_for, score_for
from apps.guzheng.fingering import FINGER, finger_draft
from apps.guzheng.kinds import ASSESS_GUZHENG
from apps.guzheng.retraining import RETRAIN, run_retraining
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from mused_engine.fingering.signed import with_strokes
from mused_engine.guzheng.assess import assess_recording, warm_up
from mused_engine.score.passage import Passage


@FINGER.handler
def finger_piece(progress: Progress, *, draft_id: str, revision: int) -> Save:
    return finger_draft(draft_id, revision)


@RETRAIN.handler
def retrain_fingering(progress: Progress, *, retraining_id: int) -> Save:
    return run_retraining(retraining_id, progress)


@ASSESS_GUZHENG.handler
def assess_guzheng(progress: Progress, *, take_id: str) -> Save:
    return assess_take(take_id, assess_recording, _fingered_passage)


def _fingered_passage(take: Take) -> Passage:
    assignment = take.assignment
    return passage_for(assignment, with_strokes(score_for(assignment), tuning=assignment.options["tuning"]))


@receiver(worker_starting)
def warm_up_guzheng(lane: str, **_: Any) -> None:
    """A school that sets no guzheng work does not wait for it at every start."""
    if lane == ASSESS_GUZHENG.lane and Assignment.objects.filter(kind="guzheng").exists():
        warm_up()
