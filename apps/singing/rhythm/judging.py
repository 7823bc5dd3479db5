import msgspec
import numpy as np

from apps.exercises.models import Take
from apps.exercises.music import passage_for
from apps.singing.rhythm.kinds import RhythmAnswer
from mused_engine.assessment import Assessment
from mused_engine.singing.rhythm.assess import Beat, assess_recording, assess_strokes


def judge_rhythm(take_id: str) -> Assessment:
    """A recording that was made elsewhere has no answer, and so no beat to keep to."""
    take = Take.objects.select_related("recording", "assignment__version").get(pk=take_id)
    passage, answer = passage_for(take.assignment), msgspec.convert(take.answer or {}, RhythmAnswer)
    beat = None
    if answer.start_s is not None:
        beat = Beat(answer.start_s + (answer.delay_s or 0), answer.delay_s is not None, answer.clicked)
    if not take.recording:
        return assess_strokes(np.array(answer.taps_s, float), passage, beat=beat)
    with take.recording.open_original() as original:
        return assess_recording(original.file, passage, beat=beat)
