from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from apps.core.errors import ApiError
from apps.core.limits import LIMITS
from apps.dance.models import Cut, Lesson
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import UNFINISHED, Job, Lane, State
from apps.recordings.models import Recording
from mused_engine.classify.results import SEGMENT_METHODS, SegmentMethod

SEGMENT_LESSON = JobKind("segment_lesson", Lane.SLOW, priority=5)
CUT_LESSON = JobKind("cut_lesson", Lane.SLOW, priority=2)  # The teacher is waiting, and it takes seconds.

SHORTEST_CUT_S = 1


@transaction.atomic
def add_lesson(recording: Recording, *, title: str) -> Lesson:
    """Or give the one that an earlier request made of this recording."""
    lesson, created = Lesson.objects.get_or_create(recording=recording, defaults={"title": title})
    if created:
        _queue_segmenting(lesson, SEGMENT_METHODS[0])
    return lesson


@transaction.atomic
def segment_again(lesson: Lesson, *, method: SegmentMethod) -> None:
    """Unless it is being segmented. Of two callers at once, one deletes the last job and queues the next."""
    if Job.objects.filter(pk=str(lesson.job_id)).exclude(state__in=UNFINISHED).delete()[0]:
        _queue_segmenting(lesson, method)


def _queue_segmenting(lesson: Lesson, method: SegmentMethod) -> None:
    lesson.job = jobs.enqueue(SEGMENT_LESSON, owner=lesson.recording.owner, lesson_id=lesson.pk, method=method)
    lesson.save(update_fields=["job"])


def rename_lesson(lesson: Lesson, *, title: str) -> None:
    Lesson.objects.filter(pk=lesson.pk).update(title=title)


def delete_lesson(lesson: Lesson) -> None:
    lesson.recording.delete()


@transaction.atomic
def cut_lesson(lesson: Lesson, *, title: str, start_s: float, end_s: float) -> Cut:
    if not lesson.segments or (duration_s := lesson.recording.duration_s) is None:
        raise ApiError("lesson_not_ready", "This lesson has not been segmented yet.", 409)
    end_s = min(end_s, duration_s)
    if end_s - start_s < SHORTEST_CUT_S:
        message = f"A cut must lie within the lesson, and end {SHORTEST_CUT_S} s or more after it starts."
        raise ApiError("cut_too_short", message, seconds=SHORTEST_CUT_S)
    if end_s - start_s > LIMITS.recording_seconds:
        minutes = LIMITS.recording_seconds // 60
        raise ApiError("cut_too_long", f"A track may last {minutes} minutes at most.", minutes=minutes)
    lesson.cuts.filter(job__state__in=(State.CANCELLED, State.FAILED)).delete()  # The teacher has seen why by now.
    cut = lesson.cuts.create(origin=lesson.pk, title=title, start_s=start_s, end_s=end_s)
    cut.job = jobs.enqueue(CUT_LESSON, owner=lesson.recording.owner, cut_id=cut.pk)
    cut.save()
    return cut


@receiver(pre_delete, sender=Lesson)
def _stop_work_on(instance: Lesson, **_: Any) -> None:
    unmade = instance.cuts.filter(track=None)
    Job.objects.filter(Q(pk=instance.job_id) | Q(pk__in=unmade.values("job"))).delete()
    unmade.delete()
