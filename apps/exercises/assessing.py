from collections.abc import Callable

from apps.exercises.models import Assignment, Take
from apps.exercises.selectors import passage_for
from apps.jobs.kinds import Save
from mused_engine.assessment import Assessment
from mused_engine.score.passage import Passage


def assess_take(
    take_id: str, judge: Callable[..., Assessment], passage: Callable[[Assignment], Passage] = passage_for
) -> Save:
    """`judge` is given the file, the passage and, as keywords, the assignment's options."""
    take = Take.objects.select_related("recording", "assignment__version").get(pk=take_id)
    assert take.recording, "A kind that accepts an answer alone judges it itself, and calls `saving`."
    wanted = passage_for(take.assignment, own=take.own_part) if take.own_part else passage(take.assignment)
    with take.recording.open_original() as original:
        return saving(take_id, judge(original.file, wanted, **take.assignment.options))


def saving(take_id: str, assessment: Assessment) -> Save:
    def save() -> None:
        Take.objects.filter(pk=take_id).update(
            assessment=assessment, auto_score=assessment.score, indicators=assessment.indicators
        )

    return save
