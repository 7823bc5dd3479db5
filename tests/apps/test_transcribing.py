import uuid

import pytest

from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.playing import perform
from tests.apps.school import TUNE, sung
from tests.apps.steps import refusal, run_jobs, stored_files, upload
from tests.apps.test_personal_data import download


def send(client, data=None, **form):
    return client.post("/api/transcriptions", {"file": upload("tune", data or sung()), **form}, format="multipart")


@pytest.fixture
def url(student):
    started = send(student, title="小调").json()
    run_jobs()
    return f"/api/transcriptions/{started['id']}"


def pitches(jianpu):
    return [note.pitch for note in perform(read_jianpu_score(jianpu).score).parts[0]]


def test_a_sung_tune_is_written_down_and_corrected_without_a_job(student, url):
    first = student.get(url).json()
    tune = first["hearing"]["tune"]
    assert pitches(tune["jianpu"]) == [pitch - 4 for pitch in pitches(TUNE)]
    assert (first["method"], tune["setting"]["key"]) == ("neural", -4)
    assert tune["setting"]["tempo_bpm"] == pytest.approx(120, abs=3)

    corrections = {"key": -3, "tempo_bpm": 60, "metre": {"beats": 3, "unit": 8}, "pickup_beats": 0.5}
    second = student.post(f"{url}/changes", {"corrections": corrections}).json()
    assert (second["job"], second["hearing"]["tune"]["setting"]) == (first["job"], corrections)
    assert pitches(second["hearing"]["tune"]["jianpu"]) == pitches(tune["jianpu"])
    assert refusal(student.post(f"{url}/changes", {"corrections": {"metre": {"beats": 0}}})) == (400, "invalid")


def test_another_method_hears_the_same_recording_again(student, url):
    assert student.post(f"{url}/changes", {"method": "cepstral"}).json()["hearing"] is None
    run_jobs()
    again = student.get(url).json()
    assert (again["method"], again["job"]["state"], len(stored_files())) == ("cepstral", "done", 2)
    assert again["hearing"]["tune"]


def test_edits_are_what_is_downloaded_until_they_are_given_up(student, url):
    edited = student.post(f"{url}/changes", {"edited": "B: Mine\nQ: 1 2 3 4 ||"}).json()
    assert (edited["title"], edited["hearing"]["tune"]["setting"]) == ("Mine", None)
    assert student.get(f"{url}/file/musicxml").content.count(b"<pitch>") == 4
    assert student.get(f"{url}/file/mid").content.startswith(b"MThd")
    assert student.post(f"{url}/changes", {"edited": "B: No music"}).status_code == 400
    assert len(pitches(student.post(f"{url}/changes", {"edited": ""}).json()["hearing"]["tune"]["jianpu"])) == 13
    assert refusal(student.post("/api/previews/sheet", {"jianpu": "1 " * 10_001}))[1] == "jianpu_too_long_for_student"


def test_the_recording_is_its_owners_and_goes_with_the_transcript(student, teacher, classroom, url):
    audio = student.get(url).json()["recording"]["url"]
    assert teacher.get(audio).status_code == 404
    assert student.delete(url).status_code == 204
    assert stored_files() == []


def test_a_retry_makes_no_duplicate_and_a_bad_file_says_why(student):
    chosen = uuid.uuid4()
    assert [send(student, b"not sound", id=chosen).status_code for _ in range(2)] == [202, 202]
    run_jobs()
    (only,) = student.get("/api/transcriptions").json()["results"]
    assert only["job"]["error"]["code"].startswith("audio_")
    assert student.get(f"/api/transcriptions/{chosen}/file/mid").status_code == 404


def test_a_control_student_is_refused_on_every_route_and_in_the_download(teacher, student, classroom, url):
    assert any(b"onset_s" in content for content in download(student).values())
    teacher.put(f"/api/feedback-policies/{student.user.pk}", {"withheld": True, "subjects": ["singing"]})
    responses = [student.get(path) for path in ("/api/transcriptions", url, f"{url}/file/mid")]
    responses += [send(student), student.post(f"{url}/changes", {}), student.delete(url)]
    assert set(map(refusal, responses)) == {(403, "transcription_withheld")}
    assert not any(b"onset_s" in content for content in download(student).values())
