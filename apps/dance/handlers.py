from importlib import import_module
from typing import Any

import msgspec
from django.core.files.base import ContentFile
from django.dispatch import receiver

from apps.core.limits import LIMITS
from apps.dance.models import Track
from apps.dance.services import ANALYSE_TRACK, keep_analysis
from apps.dance.vocabularies.tagging import describe_track
from apps.dance.waveform import peaks_of
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from apps.recordings.services import keep_playable_copy, new_recording
from mused_engine.audio import playable
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.features import Features
from mused_engine.dance.analysis import analyse, warm_up
from mused_engine.dance.played import read_as_played
from mused_engine.dance.sound import sound_of
from mused_engine.score.model import Score

import_module("apps.dance.vocabularies.handlers")  # Workers look only for this module.
import_module("apps.dance.lessons.handlers")
import_module("apps.dance.exercises.handlers")

DECODED_SHARE, ANALYSED_SHARE = 0.1, 0.9


@ANALYSE_TRACK.handler
def analyse_track(progress: Progress, *, track_id: str) -> Save:
    track = Track.objects.select_related("recording", "job__owner").get(pk=track_id)
    score = _score_of(track)
    features = Features(_played(score, track) if score else _decoded(track))
    progress(DECODED_SHARE)
    elements = analyse(
        features, score=score, progress=lambda share: progress(DECODED_SHARE + share * (ANALYSED_SHARE - DECODED_SHARE))
    )
    peaks = peaks_of(features.audio)
    save_suggestions = describe_track(track, features)

    def save() -> None:
        keep_analysis(track, elements, peaks=peaks)
        save_suggestions()

    return save


def _score_of(track: Track) -> Score | None:
    if track.score_bytes is None:
        return None
    if track.score_file_name:
        return read_as_played(bytes(track.score_bytes), track.score_file_name).score
    return msgspec.json.decode(track.score_bytes, type=Score)


def _decoded(track: Track) -> Audio:
    assert track.recording
    with track.recording.open_original() as original:
        return decode(original.file, max_seconds=LIMITS.recording_seconds)


def _played(score: Score, track: Track) -> Audio:
    """The score's sound, which the first analysis also keeps as the track's recording."""
    audio = sound_of(score)
    if not track.recording and track.job and track.job.owner:
        copy = playable.playable_copy(audio)
        with new_recording(ContentFile(copy), owner=track.job.owner) as recording:
            recording.save()
        keep_playable_copy(recording, copy, content_type=playable.CONTENT_TYPE, duration_s=audio.duration_s)
        Track.objects.filter(pk=track.pk, recording=None).update(recording=recording)
    return audio


@receiver(worker_starting)
def warm_up_analysis(lane: str, **_: Any) -> None:
    if lane == ANALYSE_TRACK.lane:
        warm_up()
