import tempfile

from django.core.files import File

from apps.core.limits import LIMITS
from apps.dance.lessons.services import CUT_LESSON, SEGMENT_LESSON
from apps.dance.models import Cut, Lesson
from apps.dance.services import add_track
from apps.jobs.kinds import Progress, Save
from apps.recordings.handlers import keep_sound_track
from apps.recordings.models import Recording
from apps.recordings.services import new_recording, queue_audio
from mused_engine.audio.excerpt import write_excerpt
from mused_engine.classify.results import SegmentMethod
from mused_engine.classify.segmenting import segment

SEGMENTING_SHARE = 0.3
"""Of the progress bar. Making the copy that browsers play takes the rest."""


@SEGMENT_LESSON.handler
def segment_lesson(progress: Progress, *, lesson_id: str, method: SegmentMethod) -> Save:
    recording = Recording.objects.get(lesson__pk=lesson_id)
    with recording.open_original() as original:
        found = segment(original.file, method=method, progress=lambda share: progress(SEGMENTING_SHARE * share))
        if not recording.playable:
            keep_sound_track(
                original.file,
                str(recording.pk),
                max_seconds=LIMITS.lesson_seconds,
                progress=lambda share: progress(SEGMENTING_SHARE + (1 - SEGMENTING_SHARE) * share),
            )

    def save() -> None:
        lesson = Lesson.objects.filter(pk=lesson_id)
        lesson.update(segments=found.segments, method=found.method, method_version=found.version)

    return save


@CUT_LESSON.handler
def cut_lesson(progress: Progress, *, cut_id: int) -> Save:
    cut, source = Cut.objects.get(pk=cut_id), Recording.objects.get(lesson__cuts=cut_id)
    with source.open_original() as original, tempfile.TemporaryFile() as excerpt:
        write_excerpt(original.file, excerpt, start_s=cut.start_s, end_s=cut.end_s, progress=progress)
        with new_recording(File(excerpt), owner=source.owner) as recording:
            recording.save()  # If this attempt is not the one that counts, the chores clear it away as unused.

    def save() -> None:
        queue_audio(recording)
        track = add_track(owner=source.owner, title=cut.title, source=recording)
        Cut.objects.filter(pk=cut_id).update(track=track)

    return save
