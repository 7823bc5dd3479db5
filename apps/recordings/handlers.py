"""Making the copies that browsers play."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.files import File

from apps.core.limits import LIMITS
from apps.jobs.kinds import Progress, Save
from apps.recordings.models import Recording
from apps.recordings.services import CONVERT_AUDIO, CONVERT_VIDEO, keep_copy, queue_video
from mused_engine.audio.playable import CONTENT_TYPE
from mused_engine.audio.sound_track import write_sound_track
from mused_engine.audio.video import has_picture, write_video


@CONVERT_AUDIO.handler
def convert_audio(progress: Progress, *, recording_id: str) -> Save:
    row = Recording.objects.filter(pk=recording_id)
    with row.get().open_original() as original:
        keep_sound_track(original.file, recording_id, max_seconds=LIMITS.recording_seconds, progress=progress)
        filmed = has_picture(original.file)

    def save() -> None:
        if filmed:
            queue_video(row.get())

    return save


@CONVERT_VIDEO.handler
def convert_video(progress: Progress, *, recording_id: str) -> Save:
    row = Recording.objects.filter(pk=recording_id)
    recording = row.get()
    with recording.open_original() as original, recording.playable.open("rb") as sound, _scratch_file() as copy:
        write_video(original.file, copy, sound_track=sound.file, progress=progress)
        _keep(copy, recording_id, "video")

    def save() -> None:
        row.update(video_job=None)

    return save


def keep_sound_track(original: BinaryIO, recording_id: str, *, max_seconds: float, progress: Progress) -> None:
    with _scratch_file() as copy:
        duration_s = write_sound_track(original, copy, max_seconds=max_seconds, progress=progress)
        _keep(copy, recording_id, "playable", content_type=CONTENT_TYPE, duration_s=duration_s)


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "copy")


def _keep(copy: Path, recording_id: str, field: str, **facts: str | float) -> None:
    with copy.open("rb") as file:
        keep_copy(recording_id, field, File(file), **facts)
