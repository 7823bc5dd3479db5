import pytest

from apps.humming.models import Search
from apps.jobs.models import Job, Lane
from apps.library.collections import install_starter_once
from mused_engine.search.methods.names import HUM_METHODS
from tests.apps.steps import import_files, run_jobs, upload
from tests.tunes import hummed

OWN_TUNE = "D: G\nP: 4/4\nQ: 1 1 1 1 | 1 1 1 1 | 7, 4 7, 6 | 2 7 3 4' |"


@pytest.fixture(autouse=True)
def starter_library():
    install_starter_once()


def result(client, started):
    run_jobs()
    return client.get(f"/api/searches/{started.json()['id']}").json()


def send(client, notes, **form):
    return client.post("/api/note-searches", {"notes": notes, **form}, format="json")


def test_typed_notes_find_the_piece_in_the_quick_lane_and_can_be_deleted(student, classmate):
    found = result(student, send(student, "5565 17"))
    assert (found["best"]["slug"], found["doubt"], found["method"]) == ("happy-birthday", None, "dtw")
    assert (found["notes"], found["recording"]) == ("5565 17", None)
    assert Job.objects.get(pk=found["job"]["id"]).lane == Lane.QUICK

    address = f"/api/searches/{found['id']}"
    assert classmate.get(address).status_code == 404
    assert student.delete(address).status_code == 204
    assert not Search.objects.exists()


def test_private_piece_is_found_at_its_bar_by_its_owner_alone(student, teacher):
    import_files(teacher, {"mine.jps": OWN_TUNE}, shared=False)
    found = result(teacher, send(teacher, "7476 2734", method="edit"))
    assert (found["best"]["slug"], found["matches"][0]["bar"], found["method"]) == ("mine", 3, "edit")
    assert teacher.get(f"/api/searches/{found['id']}/matches/1/location").json()["bars"] == [{"first": 3, "last": 4}]
    assert "mine" not in [match["piece"]["slug"] for match in result(student, send(student, "7476 2734"))["matches"]]


def test_slip_is_refused_at_once(student):
    error = send(student, "1 2 3 8 5").json()["error"]
    assert (error["code"], error["params"]) == ("notes_unreadable", {"text": "8"})
    assert send(student, "1 2 3 4 5", method="hmm").status_code == 400
    assert not Search.objects.exists()


def test_every_method_finds_a_hum_and_is_named(student):
    hum = hummed("jasmine-flower", semitones=-3, seconds=10)
    for method in HUM_METHODS[1:]:
        form = {"file": upload("hum.wav", hum), "method": method}
        found = result(student, student.post("/api/searches", form, format="multipart"))
        assert (found["best"]["slug"], found["method"]) == ("jasmine-flower", method)
