import csv
import io
import json
import zipfile
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.core.files.base import ContentFile
from rest_framework.test import APIClient

from apps.accounts.models import LogEntry, User
from apps.accounts.privacy.archive import CHUNK_BYTES
from apps.accounts.privacy.registry import ERASERS, KEPT
from apps.accounts.services import make_link
from apps.exercises.models import Assignment, Take
from apps.exercises.services.policies import set_feedback_policy
from apps.library.editing import create_piece
from apps.recordings.models import Chunk, Document, Recording, Upload
from tests.apps.school import TUNE, assign, classroom_of, practise, submit, sung, uploaded
from tests.apps.steps import refusal, run_jobs, stored_files, upload

MODELS = apps.get_models(include_auto_created=True)


def test_every_model_that_leads_to_a_user_has_an_erasure_rule():
    linked = {User}
    while (
        more := {model for model in MODELS if linked & {field.related_model for field in model._meta.fields}} - linked
    ):
        linked |= more
    assert {Chunk, Assignment.documents.through} < linked
    assert linked - {*ERASERS, *KEPT} == set(), "Give these a rule in their app's personal_data.py."


def leave_traces(client, teacher, classroom, assignment):
    """Some of everything that the school can hold about a student."""
    user = client.user
    classroom.groups.get_or_create(name="Altos")[0].members.add(user.enrolments.get())
    practise(client, assignment)
    take = submit(client, assignment).json()["id"]
    work = user.work.get().pk
    teacher.put(f"/api/work/{work}/mark", {"take": take, "mark": 77})
    teacher.post(f"/api/work/{work}/comments", {"text": f"Well sung, {user.username}"})
    client.post(f"/api/work/{work}/comments", {"text": "=thanks"})
    teacher.post("/api/takes", {"assignment": assignment["id"], "student": user.pk, "recording": uploaded(teacher)})
    Assignment.objects.create(classroom=classroom, student=user, kind="rubric", title=f"For {user.username}")
    client.post("/api/searches", {"file": upload("hum.wav", sung())}, format="multipart")
    run_jobs()
    unfinished = Upload.objects.create(pk=uuid4(), owner=user, purpose="recording", name="a.mov", size_bytes=9)
    Chunk(upload=unfinished, offset=0).file.save(f"uploads/{unfinished.pk}", ContentFile(b"half"))
    Document(owner=user, name="notes.pdf").file.save(f"documents/{user.pk}", ContentFile(b"%PDF"))
    create_piece(TUNE, owner=user, shared=False)
    set_feedback_policy(user, withheld=False, actor=teacher.user)
    make_link(user)
    APIClient().post("/api/session", {"username": user.username.upper(), "password": "a wrong guess"})


def everything():
    rows = {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in MODELS}
    for item in rows["exercises.InboxItem"]:  # A teacher has one item for all the submissions to an assignment.
        del item["id"], item["at"]
    rows["exercises.InboxItem"].sort(key=str)
    rows["jobs.Job"] = [job for job in rows["jobs.Job"] if job["kind"] != "refresh_index"]
    del rows["library.Revision"]  # a random token
    return rows | {"files": sorted(stored_files())}


def erase(administrator, user, typed=None):
    return administrator.post(f"/api/users/{user.pk}/erase", {"username": typed or user.username})


def test_erasure_leaves_the_school_as_it_was_before_the_student_came(administrator, teacher, classmate, log_in):
    create_piece(TUNE, owner=teacher.user, shared=True)  # for their hums to find
    classroom = classroom_of(teacher, classmate)
    assignment = assign(teacher, classroom).json()
    leave_traces(classmate, teacher, classroom, assignment)
    before = everything()

    leaver = log_in("leaver", "student")
    classroom.enrolments.create(student=leaver.user)
    leave_traces(leaver, teacher, classroom, assignment)
    grown = {name for name, rows in everything().items() if len(rows) > len(before[name])}
    assert grown >= {"axes.AccessAttempt", "sessions.Session", "humming.Match", "exercises.Comment", "files"}
    assert erase(administrator, leaver.user, " Leaver").status_code == 204

    trace = LogEntry.objects.get(action="student_erased")
    assert (trace.actor, trace.subject, trace.details) == (administrator.user, administrator.user, {})
    trace.delete()
    assert everything() == before
    assert leaver.get("/api/progress").status_code == 401


def test_erasure_spares_others_work_on_an_assignment_narrowed_to_the_student(
    administrator, teacher, student, classmate, assignment
):
    take = submit(classmate, assignment).json()["id"]
    assert teacher.patch(f"/api/assignments/{assignment['id']}", {"student": student.user.pk}).status_code == 200
    erase(administrator, student.user)
    assert str(classmate.user.work.get().take_id) == take


def test_erasure_needs_an_administrator_a_student_and_the_typed_username(administrator, teacher, student):
    assert erase(teacher, student.user).status_code == erase(student, student.user).status_code == 403
    assert refusal(erase(administrator, student.user, "teacher")) == (400, "erasure_not_confirmed")
    for staff in (teacher, administrator):
        assert refusal(erase(administrator, staff.user)) == (409, "only_students_erased")
    assert User.objects.count() == 3


def download_pieces(client):
    response = client.get("/api/me/data")

    async def read():
        return [piece async for piece in response.streaming_content]

    return async_to_sync(read)()


def download(client):
    with zipfile.ZipFile(io.BytesIO(b"".join(download_pieces(client)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture
def traces(teacher, student, classmate, classroom, assignment):
    for client in (student, classmate):
        leave_traces(client, teacher, classroom, assignment)
    Take.objects.update(auto_score=61.234)


def test_a_download_holds_the_students_data_and_nobody_elses(student, teacher, traces):
    files = download(student)
    assert json.loads(files["account.json"])["username"] == "student"
    assert [(row["title"], row["mark"]) for row in table(files["marks.csv"])] == [("Study", "77.0")]
    assert [row["auto_score"] for row in table(files["takes.csv"])] == ["61.234"] * 3
    assert table(files["comments.csv"])[0]["text"] == "Well sung, student"
    own = {f"recordings/{each.pk}.m4a": each for each in Recording.objects.filter(owner=student.user)}
    assert {name for name in files if name.startswith("recordings/")} == own.keys()
    for take in table(files["takes.csv"]):
        assert files[f"recordings/{take['recording']}.m4a"] == sung()
        assert len(json.loads(files[f"assessments/{take['id']}.json"])["notes"]) == 13
    assert not any(b"classmate" in data or b"md5$" in data or b"pbkdf2" in data for data in files.values())
    assert not any(name.startswith(("recordings", "takes", "marks")) for name in download(teacher))

    set_feedback_policy(student.user, withheld=True, actor=None)
    files = download(student)
    assert not any(b"61.234" in data or b"verdict" in data for data in files.values())
    assert table(files["marks.csv"])[0]["mark"] == "77.0"


def test_a_long_recording_is_sent_in_pieces_and_a_vanished_one_is_passed_over(student):
    uploaded(student, bytes(5 * CHUNK_BYTES))
    Recording.objects.get(pk=uploaded(student)).playable.storage.delete(
        Recording.objects.latest("created_at").playable.name
    )
    assert max(map(len, download_pieces(student))) < 1.01 * CHUNK_BYTES
    assert [len(data) for name, data in download(student).items() if name.endswith(".m4a")] == [5 * CHUNK_BYTES]


def test_an_original_stays_out_of_a_download_even_when_it_has_no_copy(student):
    recording = uploaded(student)
    Recording.objects.update(playable="")
    files = download(student)
    assert [row["id"] for row in table(files["recordings.csv"])] == [recording]
    assert not any(name.startswith("recordings/") for name in files)
