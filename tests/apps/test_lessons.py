import io
import uuid

import av
import numpy as np
import pytest

from apps.core.limits import LIMITS
from apps.dance.models import Cut, Track
from apps.jobs.kinds import HANDLERS
from apps.jobs.models import Job
from apps.recordings.models import Recording
from mused_engine.audio.excerpt import write_excerpt
from tests.apps.steps import refusal, run_jobs, stored_files
from tests.media import RATE, chrome_recording, sound
from tests.sounds import played
from tests.synth import wav_bytes

PAUSE_S, MUSIC_S = 6, 8


def send(client, data, *, size_bytes=None):
    url = f"/api/uploads/{uuid.uuid4()}?purpose=lesson&name=lesson&size_bytes={size_bytes or len(data)}"
    return client.put(url, data, content_type="application/octet-stream")


def add(client, data):
    recording = send(client, data).json()["recording"]["id"]
    return client.post("/api/lessons", {"recording": recording, "title": "Monday"}).json()


@pytest.fixture
def url(teacher):
    audio = played("bass", 0, seconds=PAUSE_S + MUSIC_S)
    audio.samples[: PAUSE_S * audio.rate] = 0
    return f"/api/lessons/{add(teacher, wav_bytes(audio))['id']}"


@pytest.fixture
def unanalysed(monkeypatch):
    run_jobs()
    monkeypatch.setitem(HANDLERS, "analyse_track", lambda progress, track_id: lambda: None)


def samples_of(data):
    with av.open(io.BytesIO(data)) as container:
        resampler = av.AudioResampler("fltp")
        return np.hstack(
            [part.to_ndarray() for frame in container.decode(audio=0) for part in resampler.resample(frame)]
        )


def test_a_lesson_is_segmented_in_the_slow_lane(teacher, url):
    assert list(Job.objects.values_list("lane", flat=True)) == ["slow"]
    run_jobs()

    lesson = teacher.get(url).json()

    silence, heard, *_ = lesson["segments"]
    assert (silence["label"], heard["start_s"]) == ("silence", pytest.approx(PAUSE_S, abs=1))
    assert lesson["segments"][-1]["end_s"] == pytest.approx(lesson["recording"]["duration_s"], abs=0.1)
    teacher.post(f"{url}/segment", {"method": "hmm-predictor"})
    run_jobs()
    assert (lesson["method"], teacher.get(url).json()["method"]) == ("hmm-discriminative", "hmm-predictor")


def test_a_cut_is_shared_and_outlasts_its_lesson_which_is_private(
    teacher, other_teacher, administrator, url, unanalysed
):
    teacher.post(f"{url}/cuts", {"title": "Warm-up", "start_s": 6.5, "end_s": 99})
    run_jobs()

    lesson, track = teacher.get(url).json(), Track.objects.get()
    assert (lesson["cuts"][0]["track"], track.title, track.recording.duration_s) == (str(track.pk), "Warm-up", 7.5)
    for colleague in (other_teacher, administrator):
        assert colleague.get(f"/api/recordings/{track.recording_id}").status_code == 200
        assert colleague.get(lesson["recording"]["url"]).status_code == colleague.get(url).status_code == 404

    teacher.post(f"{url}/cuts", {"title": "Never made", "start_s": 0, "end_s": 5})
    teacher.delete(url)
    run_jobs()
    assert (Cut.objects.get().track, Recording.objects.get(), len(stored_files())) == (track, track.recording, 2)
    assert not Job.objects.filter(state="failed").exists()


def test_an_excerpt_keeps_every_sample_of_both_channels():
    channels = np.random.default_rng(0).integers(-(2**22), 2**22, (2, 2 * RATE)).astype(np.float32) / 2**23
    excerpt = io.BytesIO()
    write_excerpt(io.BytesIO(sound(*channels)), excerpt, start_s=0.25, end_s=1.5, progress=lambda share: None)
    assert np.array_equal(samples_of(excerpt.getvalue()), channels[:, RATE // 4 : 3 * RATE // 2])


def test_an_excerpt_of_a_recording_that_states_no_length_is_cut_at_the_right_place():
    whole, excerpt = chrome_recording(3), io.BytesIO()
    write_excerpt(io.BytesIO(whole), excerpt, start_s=1, end_s=2, progress=lambda share: None)
    assert np.allclose(samples_of(excerpt.getvalue()), samples_of(whole)[:, RATE : 2 * RATE], atol=1e-6)


def test_a_cut_must_fit_the_lesson_and_a_track(teacher, url):
    def cut(start_s, end_s):
        return refusal(teacher.post(f"{url}/cuts", {"title": "A", "start_s": start_s, "end_s": end_s}))[1]

    assert cut(0, 5) == "lesson_not_ready"
    run_jobs()
    assert (cut(5, 4), cut(20, 30)) == ("cut_too_short", "cut_too_short")
    Recording.objects.update(duration_s=3600)
    assert cut(0, LIMITS.recording_seconds + 1) == "cut_too_long"


def test_a_file_that_is_too_large_or_is_no_recording_is_refused(teacher):
    assert send(teacher, b"", size_bytes=LIMITS.lesson_bytes + 1).status_code == 413
    lesson = add(teacher, b"Minutes of the staff meeting")
    run_jobs()
    assert teacher.get(f"/api/lessons/{lesson['id']}").json()["job"]["error"]["code"] == "audio_unreadable"


def test_a_lesson_cannot_be_handed_in_as_a_take(student, assignment):
    recording = send(student, chrome_recording(1)).json()["recording"]["id"]
    assert student.post("/api/takes", {"assignment": assignment["id"], "recording": recording}).status_code == 404
