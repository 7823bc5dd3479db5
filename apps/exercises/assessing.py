from collections.abc import Callable

from apps.exercises.models import Take
from apps.exercises.music import passage_for
from apps.jobs.kinds import Save
from mused_engine.assessment import Assessment
from mused_engine.score.passage import Passage


def _as_set(take: Take) -> Passage:
    return passage_for(take.assignment)


def assess_take(take_id: str, judge: Callable[..., Assessment], passage: Callable[[Take], Passage] = _as_set) -> Save:
    """`judge` is given the file, the passage and, as keywords, the assignment's options."""
    take = Take.objects.select_related("recording", "assignment__version").get(pk=take_id)
    assert take.recording, "A kind that accepts an answer alone judges it itself, and calls `saving`."
    wanted = passage(take)
    with take.recording.open_original() as original:
        return saving(take_id, judge(original.file, wanted, **take.assignment.options))


def saving(take_id: str, assessment: Assessment) -> Save:
    def save() -> None:
        Take.objects.filter(pk=take_id).update(
            assessment=assessment, auto_score=assessment.score, indicators=assessment.indicators
        )

    return save
