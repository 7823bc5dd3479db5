import msgspec

from apps.dance.exercises.kinds import ASSESS_LISTENING
from apps.dance.exercises.questions import indicators_of, key_of
from apps.dance.models import Track
from apps.exercises.assessing import saving
from apps.exercises.models import Take
from apps.jobs.kinds import Progress, Save
from mused_engine.dance.listening import ListeningAnswer, judge


@ASSESS_LISTENING.handler
def assess_listening(progress: Progress, *, take_id: str) -> Save:
    take = Take.objects.select_related("assignment").get(pk=take_id)
    track_id, questions = take.assignment.options["track"], take.assignment.options["questions"]
    key = key_of(Track.objects.only("corrections", "duration_s").get(pk=track_id)).only(questions)
    answer = msgspec.convert(take.answer, ListeningAnswer)
    return saving(take_id, judge(answer, key, indicator_of=indicators_of(questions)))
