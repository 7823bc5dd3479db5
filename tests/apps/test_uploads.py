import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone
from rest_framework.test import APIClient

from apps.jobs import services as jobs
from apps.jobs.models import Job, Lane
from apps.jobs.worker import run_waiting_jobs
from apps.recordings import handlers
from apps.recordings.models import Chunk, Document, Recording, Upload
from apps.recordings.uploading import MAX_OPEN_UPLOADS
from apps.recordings.uploading import MIN_CHUNK_BYTES as CHUNK
from tests import media
from tests.apps.steps import refusal, run_jobs, stored_files, upload

NOISE = random.Random(0).randbytes(2 * CHUNK + 100)


class Sender:
    def __init__(self, client, data, **declared):
        self.client, self.data, self.id = client, data, str(uuid4())
        self.url = f"/api/uploads/{self.id}"
        self.declared = {"name": "第1遍.webm", "purpose": "recording", "size_bytes": len(data)} | declared

    def put(self, offset=0, length=None, *, client=None, **changes):
        query = urlencode(self.declared | changes | {"offset": offset})
        chunk = self.data[offset:][:length]
        return (client or self.client).put(f"{self.url}?{query}", chunk, content_type="application/octet-stream")

    def received(self, *chunk):
        return self.put(*chunk).json()["received_bytes"]


def converted(client, data):
    sender = Sender(client, data)
    sender.put()
    run_jobs()
    run_jobs()  # The sound's job queues the video's.
    return client.get(f"/api/recordings/{sender.id}").json()


def content(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return asyncio.run(read())


def original(sender):
    with Recording.objects.get(pk=sender.id).original.open("rb") as file:
        return file.read()


def test_small_file_takes_one_request(student):
    sender = Sender(student, NOISE)
    receipt = sender.put().json()
    assert (receipt["recording"]["id"], receipt["recording"]["job"]["state"]) == (sender.id, "queued")
    assert sender.put().json() == student.get(sender.url).json() == receipt
    assert (original(sender), Job.objects.count(), len(stored_files())) == (NOISE, 1, 1)


def test_upload_resumes_and_ignores_repeated_or_early_chunks(student):
    sender = Sender(student, NOISE)
    chunks = [(0, 0), (0, CHUNK), (0, CHUNK), (2 * CHUNK, 100), (0, 0)]
    assert [sender.received(*chunk) for chunk in chunks] == [0, CHUNK, CHUNK, CHUNK, CHUNK]
    assert student.get(sender.url).json()["received_bytes"] == CHUNK
    assert [sender.received(CHUNK, CHUNK), sender.received(2 * CHUNK, 100)] == [2 * CHUNK, None]
    assert (original(sender), Upload.objects.count(), len(stored_files())) == (NOISE, 0, 1)


def test_every_request_may_come_four_times_at_once(student):
    sender = Sender(student, NOISE)

    def send(offset):
        client = APIClient()
        client.force_authenticate(student.user)
        try:
            return sender.put(offset, CHUNK, client=client).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        for offset in range(0, len(NOISE), CHUNK):
            assert list(pool.map(send, [offset] * 4)) == [200] * 4
    assert (original(sender), Job.objects.count(), Upload.objects.count(), len(stored_files())) == (NOISE, 1, 0, 1)


def test_upload_that_was_whole_when_the_server_stopped_is_finished_by_the_next_request(student, monkeypatch):
    sender = Sender(student, NOISE)
    sender.put(0, CHUNK)
    with monkeypatch.context() as broken:
        broken.setattr(jobs, "enqueue", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sender.put(CHUNK)
    assert sender.received(0, 0) is None
    assert (original(sender), len(stored_files())) == (NOISE, 1)


def test_upload_starts_again_if_the_storage_lost_a_chunk(student):
    sender = Sender(student, NOISE)
    sender.put(0, CHUNK)
    stored_files()[0].unlink()
    assert (sender.received(CHUNK), stored_files()) == (0, [])


@pytest.mark.parametrize(("purpose", "limit"), [("recording", 2**31), ("document", 50 * 2**20)])
def test_one_byte_over_the_limit_is_refused_before_any_is_sent(student, purpose, limit):
    assert student.get("/api/session").json()["limits"][f"{purpose}_bytes"] == limit
    assert Sender(student, b"", purpose=purpose, size_bytes=limit).received() == 0
    response = Sender(student, b"", purpose=purpose, size_bytes=limit + 1).put()
    assert refusal(response) == (413, "upload_too_large")
    assert response.json()["error"]["params"] == {"megabytes": limit // 2**20}


def test_requests_that_contradict_the_declaration_are_refused(student):
    sender = Sender(student, NOISE)
    sender.put(0, 0)
    assert refusal(sender.put(0, CHUNK, size_bytes=len(NOISE) + 1)) == (409, "upload_id_taken")
    assert refusal(sender.put(0, 10)) == refusal(sender.put(size_bytes=10)) == (400, "upload_bad_chunk")
    assert refusal(Sender(student, b"").put()) == (400, "upload_empty")
    sender.put()
    assert refusal(sender.put(purpose="document")) == (409, "upload_id_taken")


@pytest.mark.parametrize("sent_bytes", [CHUNK, len(NOISE)])
def test_nobody_can_touch_anothers_upload(student, classmate, stranger, sent_bytes):
    sender = Sender(student, NOISE)
    receipt = sender.put(0, sent_bytes).json()
    assert refusal(sender.put(CHUNK, client=classmate)) == (409, "upload_id_taken")
    assert classmate.get(sender.url).status_code == classmate.delete(sender.url).status_code == 404
    assert sender.put(client=stranger).status_code == 401
    assert student.get(sender.url).json() == receipt


def test_open_uploads_are_capped_until_one_is_given_up_or_goes_idle(student, classmate):
    senders = [Sender(student, NOISE) for _ in range(MAX_OPEN_UPLOADS)]
    assert {sender.received(0, CHUNK) for sender in senders} == {CHUNK}
    assert refusal(Sender(student, NOISE).put(0, 0)) == (429, "too_many_uploads")
    assert Sender(classmate, NOISE).received(0, 0) == 0

    assert student.delete(senders[0].url).status_code == 204
    assert Sender(student, NOISE).received(0, 0) == 0
    Upload.objects.filter(pk=senders[1].id).update(touched_at=timezone.now() - timedelta(hours=2))
    assert Sender(student, NOISE).received(0, 0) == 0
    assert len(stored_files()) == Chunk.objects.count() == MAX_OPEN_UPLOADS - 2


def test_sweeper_clears_away_what_is_old_and_unused(student, monkeypatch):
    def leave_one_of_each():
        Sender(student, NOISE).put(0, CHUNK)
        Sender(student, NOISE).put()
        Sender(student, media.PDF, purpose="document").put()

    leave_one_of_each()
    student.post("/api/searches", {"id": uuid4(), "file": upload("hum.wav", NOISE)}, format="multipart")
    long_ago = timezone.now() - timedelta(days=8)
    Upload.objects.update(touched_at=long_ago)
    for model in (Recording, Document):
        model.objects.update(created_at=long_ago)
    leave_one_of_each()
    monkeypatch.setattr(jobs, "CHORES_INTERVAL_S", 0)
    jobs.sweep()
    assert [model.objects.count() for model in (Upload, Document, Recording, Job)] == [1, 1, 2, 2]
    assert len(stored_files()) == 4


def test_webm_without_a_duration_gets_one(student):
    assert converted(student, media.chrome_recording(25.5))["duration_s"] == pytest.approx(25.5, abs=0.03)


def test_safaris_mp4_named_webm_is_served_as_what_it_is_and_in_ranges(student):
    recording = converted(student, media.safari_recording(1))
    assert (recording["video_url"], recording["video_job"]) == (None, None)
    response = student.get(recording["url"], headers={"Range": "bytes=4-7", "Accept": "audio/*"})
    assert (response.status_code, response["Content-Type"], content(response)) == (206, "audio/mp4", b"ftyp")


def test_recording_whose_file_the_storage_lacks_is_not_found(student):
    """As after going back to a backup of the database alone, if it was deleted in between."""
    recording = converted(student, media.safari_recording(1))
    for file in stored_files():
        file.unlink()
    assert student.get(recording["url"]).status_code == 404


def test_unreadable_recording_fails_with_the_decoders_message(student):
    recording = converted(student, b"\x02#!SILK_V3" + bytes(100))
    assert (recording["url"], recording["job"]["error"]["code"]) == (None, "audio_wechat_silk")
    assert student.post(f"/api/recordings/{recording['id']}/convert").json() == recording


def test_video_is_served_without_its_place_and_to_its_owner_only(student, classmate, stranger):
    recording = converted(student, media.film())
    response = student.get(recording["video_url"])
    assert (response["Content-Type"], recording["video_job"]) == ("video/mp4", None)
    assert media.PLACE.encode() not in content(response)
    for url in (recording["url"], recording["video_url"], f"/api/recordings/{recording['id']}"):
        assert (classmate.get(url).status_code, stranger.get(url).status_code) == (404, 401)


def test_sound_comes_first_and_a_cancelled_video_can_be_converted_again(student):
    url = f"/api/recordings/{Sender(student, media.film()).put().json()['recording']['id']}"
    run_waiting_jobs(Lane.QUICK, worker="test")
    waiting = student.get(url).json()
    assert (waiting["url"], waiting["video_url"], waiting["can_cancel"]) == (f"{url}/audio", None, True)
    student.post(f"/api/jobs/{waiting['video_job']}/cancel")
    run_jobs()
    assert student.get(f"{url}/video").status_code == 404
    assert student.post(f"{url}/convert").json()["video_conversion"]["state"] == "queued"
    run_jobs()
    assert student.get(url).json()["video_url"] == f"{url}/video"


def test_conversion_that_runs_twice_or_loses_its_row_leaves_no_file_behind(student):
    recording_id = converted(student, media.film())["id"]
    files = stored_files()
    for handler in (handlers.convert_audio, handlers.convert_video):
        handler(lambda share: None, recording_id=recording_id)
    assert (len(files), stored_files()) == (3, files)

    handlers.convert_video(lambda share: Recording.objects.all().delete(), recording_id=recording_id)
    assert stored_files() == []


def test_document_is_named_and_served_by_its_content_and_cannot_run_as_our_page(student, classmate, stranger):
    document = Sender(student, media.PDF, purpose="document", name="茉莉花.html").put().json()["document"]
    response = student.get(document["url"])
    assert (document["name"], response["Content-Type"], content(response)) == (
        "茉莉花.pdf",
        "application/pdf",
        media.PDF,
    )
    assert response["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert response["X-Content-Type-Options"] == "nosniff"
    assert (classmate.get(document["url"]).status_code, stranger.get(document["url"]).status_code) == (404, 401)


def test_photos_original_is_not_kept(student):
    Sender(student, media.phone_photo(), purpose="document").put()
    assert [media.PLACE.encode() in file.read_bytes() for file in stored_files()] == [False]


def test_refused_document_leaves_nothing(student):
    sender = Sender(student, NOISE, purpose="document")
    sender.put(0, CHUNK)
    assert refusal(sender.put(CHUNK)) == (400, "document_unreadable")
    assert (Upload.objects.count(), stored_files()) == (0, [])
