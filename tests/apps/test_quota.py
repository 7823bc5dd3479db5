import errno
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.storage import FileSystemStorage
from django.db import connection
from django.utils import timezone
from rest_framework.test import APIClient

from apps.accounts.models import School
from apps.core.limits import MB
from apps.recordings.models import Recording, Upload
from tests import media
from tests.apps.school import assign, practise, submit
from tests.apps.steps import refusal, run_jobs, stored_files, upload
from tests.apps.test_uploads import CHUNK, NOISE, Sender


def allow(quota_bytes):
    School.objects.update_or_create(pk=1, defaults={"student_quota_bytes": quota_bytes})


def used_bytes(client):
    return client.get("/api/me/storage").json()["used_bytes"]


def test_upload_past_the_quota_is_refused_before_a_byte_is_sent(student):
    allow(2 * MB)
    refused = Sender(student, b"", size_bytes=5 * MB).put()
    assert refusal(refused) == (413, "quota_exceeded")
    assert refused.json()["error"]["params"] == {"quota_mb": 2, "needed_mb": 3}
    assert student.get("/api/me/storage").json() == {"used_bytes": 0, "quota_bytes": 2 * MB}


def test_teachers_and_students_of_a_school_with_no_quota_have_no_limit(student, teacher):
    allow(1)
    assert Sender(teacher, NOISE).put().status_code == 200
    allow(None)
    assert Sender(student, NOISE).put().status_code == 200


def test_upload_that_was_allowed_to_begin_ends_and_may_be_repeated(student):
    sender = Sender(student, NOISE)
    sender.put(0, CHUNK)
    allow(1)
    assert [sender.put(CHUNK).json()["recording"]["id"] for _ in range(2)] == [sender.id] * 2


def test_uploads_at_once_cannot_share_the_last_of_the_room(student):
    allow(3 * MB)

    def begin(_):
        client = APIClient()
        client.force_authenticate(student.user)
        try:
            return Sender(client, b"", size_bytes=2 * MB).put().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(begin, range(4))) == [200, 413, 413, 413]


def test_forgotten_upload_gives_up_its_room(student):
    allow(3 * MB)
    Sender(student, b"", size_bytes=3 * MB).put()
    Upload.objects.update(touched_at=timezone.now() - timedelta(hours=2))
    assert Sender(student, NOISE).put().status_code == 200
    assert used_bytes(student) == len(NOISE)


def test_what_is_counted_is_what_is_stored(student):
    Sender(student, media.film()).put()
    Sender(student, media.PDF, purpose="document", name="notes.pdf").put()
    student.post("/api/searches", {"file": upload("hum.wav", media.sound(media.tone(3)))}, format="multipart")
    run_jobs()
    run_jobs()
    assert len(stored_files()) == 6
    assert used_bytes(student) == sum(file.stat().st_size for file in stored_files())


def test_hum_past_the_quota_is_refused_but_a_retry_of_one_that_was_kept_is_not(student):
    def hum(search_id):
        return student.post("/api/searches", {"id": search_id, "file": upload("hum.wav", NOISE)}, format="multipart")

    allow(len(NOISE))
    kept = uuid4()
    assert hum(kept).status_code == hum(kept).status_code == 202
    assert refusal(hum(uuid4())) == (413, "quota_exceeded")
    assert (Recording.objects.count(), len(stored_files())) == (1, 1)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT])
def test_full_disk_is_named_and_the_upload_goes_on_once_there_is_room(student, monkeypatch, number):
    def fail(*_):
        raise OSError(number, "full")

    sender = Sender(student, NOISE)
    with monkeypatch.context() as full:
        full.setattr(FileSystemStorage, "_save", fail)
        assert refusal(sender.put()) == (507, "storage_full")
    assert sender.put().json()["recording"]["id"] == sender.id


def test_student_finds_their_largest_practice_and_frees_its_room(student, classmate, teacher, classroom):
    assignment = assign(teacher, classroom, kind="rubric").json()
    for client, size_bytes, take in [
        (student, 10, practise),
        (student, 30, practise),
        (student, 50, submit),
        (classmate, 70, practise),
    ]:
        take(client, assignment)
        Recording.objects.filter(size_bytes=0).update(size_bytes=size_bytes)
    listed = student.get("/api/me/storage/takes").json()["results"]
    assert [(take["title"], take["size_bytes"]) for take in listed] == [("Study", 30), ("Study", 10)]
    student.delete(f"/api/takes/{listed[0]['id']}")
    assert used_bytes(student) == 60
