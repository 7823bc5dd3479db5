from typing import Any, cast

from django.dispatch import receiver

from apps.core.limits import LIMITS
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from apps.recordings.services import keep_playable_copy
from apps.singing.transcribing.models import Transcript
from apps.singing.transcribing.services import TRANSCRIBE
from mused_engine.audio import playable
from mused_engine.audio.decode import decode
from mused_engine.singing.transcription.results import Method
from mused_engine.singing.transcription.transcribing import transcribe, warm_up


@TRANSCRIBE.handler
def hear_notes(progress: Progress, *, transcript_id: str) -> Save:
    transcript = Transcript.objects.select_related("recording").get(pk=transcript_id)
    recording = transcript.recording
    with recording.open_original() as upload:
        audio = decode(upload.file, max_seconds=LIMITS.hum_seconds)
    heard = transcribe(audio, method=cast(Method, transcript.method))
    if not recording.playable:
        copy = playable.playable_copy(audio)
        keep_playable_copy(recording, copy, content_type=playable.CONTENT_TYPE, duration_s=audio.duration_s)

    def save() -> None:
        Transcript.objects.filter(pk=transcript_id).update(heard=heard)

    return save


@receiver(worker_starting)
def warm_up_transcription(lane: str, **_: Any) -> None:
    if lane == TRANSCRIBE.lane:
        warm_up()
