import uuid

import numpy as np
import pytest
from asgiref.sync import async_to_sync

from apps.exercises.services.policies import impose_conditions, lift_conditions
from apps.humming.index_cache import IndexCache, up_to_date_index
from apps.library.collections import install_starter_once
from apps.library.editing import set_shared
from apps.library.models import Piece
from mused_engine.audio.decode import Audio
from tests.apps.steps import import_files, refusal, run_jobs, stored_files, upload
from tests.synth import wav_bytes
from tests.tunes import hummed, jianpu

NEW_TUNE = "ode-to-joy"


@pytest.fixture(autouse=True)
def starter_library_but_one():
    install_starter_once()
    Piece.objects.filter(slug=NEW_TUNE).delete()


def send(client, recording, **form):
    return client.post("/api/searches", {"file": upload("hum.wav", recording), **form}, format="multipart")


def search(client, recording):
    started = send(client, recording).json()
    run_jobs()
    return client.get(f"/api/searches/{started['id']}?wait=true").json()


def slugs(found):
    return [piece["slug"] for match in found["matches"] for piece in (match["piece"], *match["duplicates"])]


@async_to_sync
async def body(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def test_hum_in_another_key_and_tempo_finds_the_song_and_is_drawn_on_it(student):
    found = search(student, hummed("jasmine-flower", semitones=-7, speed=1.2, seconds=10))
    best = found["matches"][0]
    assert (best["piece"]["slug"], found["doubt"], found["method"]) == ("jasmine-flower", None, "contour-hmm")
    onsets, pitches = zip(*((note["onset_s"], note["pitch"]) for note in best["melody"]["notes"]), strict=True)
    written = np.array(pitches)[np.searchsorted(onsets, best["contour"]["times_s"], side="right") - 1]
    assert np.nanmedian(abs(np.array(best["contour"]["pitches"], float) - written)) < 0.5


def test_a_control_student_gets_the_matches_without_their_own_pitch(student):
    impose_conditions("singing", {student.user.pk: True})
    found = search(student, hummed("jasmine-flower", seconds=10))
    assert slugs(found)[0] == "jasmine-flower"
    assert all(match["contour"] == {"times_s": [], "pitches": []} for match in found["matches"])
    lift_conditions("singing", [student.user.pk])
    assert student.get(f"/api/searches/{found['id']}").json()["matches"][0]["contour"]["pitches"]


def test_match_is_located_in_the_version_that_matched_and_for_its_owner_only(student, classmate, teacher):
    found = search(student, hummed("jasmine-flower", seconds=10))
    piece, version = found["matches"][0]["piece"]["id"], found["matches"][0]["version"]["id"]
    edit = {"jianpu": "D: C\nP: 4/4\nQ: 1 2 3 4 |", "based_on": 1}
    assert teacher.post(f"/api/pieces/{piece}/versions", edit, format="json").status_code == 200

    address = f"/api/searches/{found['id']}/matches/1/location"
    assert student.get(address).json()["bars"] == [{"first": 1, "last": 6}]
    assert student.get(f"/api/versions/{version}/playback").json()["parts"][0]["notes"][0]["pitch"] == 67
    assert classmate.get(address).status_code == 404
    Piece.objects.filter(pk=piece).update(shared=False, owner=teacher.user)
    assert student.get(address).status_code == 404


def test_noise_is_no_confident_match(student):
    noise = Audio(np.random.default_rng(0).normal(0, 0.1, 80_000).astype(np.float32), 16_000)
    found = search(student, wav_bytes(noise))
    assert (found["job"]["state"], bool(found["doubt"])) == ("done", True)


def test_file_that_is_not_sound_fails_with_the_cause(student):
    job = search(student, b"Dear teacher, here is my homework." * 20)["job"]
    assert (job["state"], job["error"]["code"]) == ("failed", "audio_unreadable")


def test_piece_is_searchable_once_imported_and_gone_once_deleted(student, teacher):
    assert NEW_TUNE not in slugs(search(student, hummed(NEW_TUNE)))
    [report] = import_files(teacher, {f"{NEW_TUNE}.jps": jianpu(NEW_TUNE)})
    found = search(student, hummed(NEW_TUNE))
    assert (slugs(found)[0], found["doubt"]) == (NEW_TUNE, None)

    teacher.delete(f"/api/pieces/{report['piece']}")
    assert NEW_TUNE not in slugs(search(student, hummed(NEW_TUNE)))
    assert student.get(f"/api/searches/{found['id']}").json()["doubt"]["code"] == "match_gone"


def test_copies_of_a_tune_are_one_match(student, teacher):
    import_files(teacher, {"copy.jps": jianpu("twinkle-twinkle")})
    best = search(student, hummed("twinkle-twinkle"))["matches"][0]
    assert (best["piece"]["slug"], [piece["slug"] for piece in best["duplicates"]]) == ("twinkle-twinkle", ["copy"])


def test_private_pieces_are_found_by_their_owner_alone(student, teacher):
    import_files(teacher, {"mine.jps": jianpu(NEW_TUNE), "copy.jps": jianpu("twinkle-twinkle")}, shared=False)
    assert slugs(search(teacher, hummed(NEW_TUNE)))[0] == "mine"
    assert search(student, hummed(NEW_TUNE))["doubt"]
    found = slugs(search(student, hummed("twinkle-twinkle")))
    assert (found[0], {"mine", "copy"} & set(found)) == ("twinkle-twinkle", set())


def test_who_may_find_a_piece_is_worked_out_once_for_each_change(student, teacher, django_assert_num_queries):
    import_files(teacher, {"mine.jps": jianpu(NEW_TUNE)})
    piece, cache = Piece.objects.get(slug="mine"), IndexCache()

    def finders():
        views = [cache.visible_to(user) for user in (student.user, teacher.user, None)]
        return [piece.melody_key in view.keys[view.allowed] for view in views]

    for shared in (True, False, True):
        set_shared(piece, shared=shared)
        assert finders() == [shared, True, shared]
        with django_assert_num_queries(3):
            assert finders() == [shared, True, shared]


def test_history_forgets_a_piece_that_became_private(student, teacher):
    [report] = import_files(
        teacher,
        {
            "secret.jps": jianpu(NEW_TUNE),
        },
    )
    url = f"/api/searches/{search(student, hummed(NEW_TUNE))['id']}"
    assert student.put(f"{url}/confirmation", {"piece": report["piece"]}).json()["confirmed"]["slug"] == "secret"
    assert b"secret" in student.get("/api/searches").content

    Piece.objects.filter(slug="secret").update(shared=False)
    assert b"secret" not in student.get(url).content + student.get("/api/searches").content
    assert student.put(f"{url}/confirmation", {"piece": report["piece"]}).status_code == 404


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:999])])
def test_index_rebuilds_itself(settings, damage):
    up_to_date_index()
    damage(next(settings.CACHE_DIR.glob("melodies/pitch.*")))
    assert set(up_to_date_index().keys) == set(Piece.objects.values_list("melody_key", flat=True))


def test_retry_makes_no_duplicate_and_takes_over_nobodys_search(student, classmate):
    same = {"id": uuid.uuid4()}
    assert [send(student, b"hum", **same).status_code for _ in range(2)] == [202, 202]
    assert refusal(send(classmate, b"hum", **same)) == (409, "upload_id_taken")
    assert (student.get("/api/searches").json()["count"], len(stored_files())) == (1, 1)


def test_nobody_else_sees_or_hears_a_search(student, classmate, teacher, administrator, stranger):
    found = search(student, hummed("twinkle-twinkle"))
    for url in (f"/api/searches/{found['id']}", f"/api/jobs/{found['job']['id']}", found["recording"]["url"]):
        statuses = [client.get(url).status_code for client in (classmate, teacher, administrator, stranger)]
        assert statuses == [404, 404, 404, 401]
    assert classmate.get("/api/searches").json()["count"] == 0


def test_recording_is_served_in_ranges(student):
    url = search(student, hummed("twinkle-twinkle"))["recording"]["url"]
    whole = body(student.get(url, HTTP_ACCEPT="audio/*"))
    size = len(whole)
    for asked, first, last in [
        ("0-1", 0, 1),
        ("5-", 5, size - 1),
        ("-3", size - 3, size - 1),
        ("9-99999999", 9, size - 1),
    ]:
        part = student.get(url, HTTP_RANGE=f"bytes={asked}")
        assert (part.status_code, part["Content-Range"]) == (206, f"bytes {first}-{last}/{size}")
        assert (part["Content-Type"], body(part)) == ("audio/mp4", whole[first : last + 1])
    assert student.get(url, HTTP_RANGE=f"bytes={size}-").status_code == 416


def test_deleting_a_search_deletes_its_sound(student):
    found = search(student, hummed("twinkle-twinkle"))
    assert len(stored_files()) == 2
    assert student.delete(f"/api/searches/{found['id']}").status_code == 204
    assert stored_files() == []
