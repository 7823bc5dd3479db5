import json

import pytest
from django.db import transaction

from apps.exercises.services.policies import impose_conditions
from apps.humming.corpus.models import Contribution
from apps.humming.identifying import corpus_cache
from apps.jobs.kinds import HANDLERS
from apps.library.editing import create_piece
from tests.apps.steps import run_jobs, upload
from tests.apps.test_personal_data import download
from tests.tunes import hummed, jianpu

SONG = "jasmine-flower"


@pytest.fixture
def piece(teacher):
    return create_piece(jianpu(SONG), owner=teacher.user, shared=True)


def agree(client, agreed=True):
    assert client.put("/api/me/search-training", {"agreed": agreed}).json() == {"agreed": agreed}


def search(client, song=SONG):
    started = client.post("/api/searches", {"file": upload("hum.wav", hummed(song))}, format="multipart").json()
    run_jobs()
    return client.get(f"/api/searches/{started['id']}").json()


def confirm(client, found, piece):
    assert client.put(f"/api/searches/{found['id']}/confirmation", {"piece": piece and piece.pk}).status_code == 200


def contribute(client, piece, song=SONG):
    agree(client)
    found = search(client, song)
    confirm(client, found, piece)
    run_jobs()
    return found


def singers(teacher, piece):
    return teacher.get(f"/api/pieces/{piece.pk}/search-training").json()["singers"]


def test_hums_count_only_between_agreeing_and_taking_it_back(student, teacher, piece):
    assert student.get("/api/me/search-training").json() == {"agreed": False}
    for _ in range(2):
        confirm(student, search(student), piece)
    run_jobs()
    assert singers(teacher, piece) == 0
    agree(student)
    run_jobs()
    assert (singers(teacher, piece), Contribution.objects.count()) == (1, 2)
    agree(student, False)
    assert not Contribution.objects.exists()


def test_three_singers_train_the_search_until_one_is_erased(
    log_in, administrator, student, piece, django_assert_num_queries
):
    three = [log_in(f"singer-{number}", "student") for number in range(3)]
    for singer in three:
        assert "corpus" not in contribute(singer, piece)["method_version"]
    found = search(student)
    assert (found["best"]["id"], found["doubt"], found["method_version"][-8:]) == (piece.pk, None, "+corpus1")
    assert [match["duplicates"] for match in found["matches"]] == [[]]
    with django_assert_num_queries(1):
        corpus_cache.current()
    administrator.post(f"/api/users/{three[0].user.pk}/erase", {"username": "singer-0"})
    assert "corpus" not in search(student)["method_version"]


def test_another_song_and_typed_notes_teach_nothing(student, teacher, piece):
    contribute(student, piece, "jingle-bells")
    typed = student.post("/api/note-searches", {"notes": "3 3 5 6 1' 1' 6 5"}).json()
    confirm(student, typed, piece)
    run_jobs()
    assert singers(teacher, piece) == 0


@pytest.mark.parametrize("change", ["unconfirm", "delete", "reset", "edit", "opt out"])
def test_share_goes_at_once(change, student, teacher, piece):
    found = contribute(student, piece)
    assert singers(teacher, piece) == 1
    make(change, student, teacher, piece, found)
    assert not Contribution.objects.exists()


@pytest.mark.parametrize("change", ["unconfirm", "delete", "edit", "opt out"])
def test_change_while_the_hum_is_being_aligned_is_respected(change, student, teacher, piece):
    agree(student)
    found = search(student)
    confirm(student, found, piece)
    save = HANDLERS["learn_from_hum"](None, search_id=found["id"])
    make(change, student, teacher, piece, found)
    with transaction.atomic():
        save()
    assert not Contribution.objects.exists()


def make(change, student, teacher, piece, found):
    edit = {"jianpu": "D: C\nP: 4/4\nQ: 1 2 3 4 |", "based_on": 1}
    {
        "unconfirm": lambda: confirm(student, found, None),
        "delete": lambda: student.delete(f"/api/searches/{found['id']}"),
        "reset": lambda: teacher.delete(f"/api/pieces/{piece.pk}/search-training"),
        "edit": lambda: teacher.post(f"/api/pieces/{piece.pk}/versions", edit),
        "opt out": lambda: agree(student, False),
    }[change]()


def test_any_teacher_sees_the_count_but_only_who_may_change_the_piece_resets(student, other_teacher, piece):
    contribute(student, piece)
    address = f"/api/pieces/{piece.pk}/search-training"
    assert student.get(address).status_code == other_teacher.delete(address).status_code == 403
    assert other_teacher.get(address).json() == {"singers": 1, "singers_needed": 3}


def test_share_is_in_the_data_download_without_votes_while_feedback_is_withheld(student, piece):
    found = contribute(student, piece)
    [hum] = json.loads(download(student)["search-training.json"])["hums"]
    assert (hum["search"], hum["title"]) == (found["id"], piece.title)
    assert hum["votes"]["semitones"] == pytest.approx([0] * len(hum["votes"]["log_stretches"]), abs=1)
    impose_conditions("singing", {student.user.pk: True})
    assert json.loads(download(student)["search-training.json"])["hums"] == [
        {"search": found["id"], "title": piece.title}
    ]
