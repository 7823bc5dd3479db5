import base64
import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from apps.accounts.models import User
from apps.accounts.privacy.erasing import erase_student
from apps.dance.models import Label, Tag, Track, Vocabulary
from apps.dance.styles import BUILT_IN, guess_styles
from apps.library.models import Piece
from apps.recordings.models import Recording
from mused_engine.dance.sound import sound_of
from mused_engine.notes import MelodyNote
from mused_engine.score.formats import read_jianpu_score
from tests.apps.school import uploaded
from tests.apps.steps import refusal, run_jobs, upload
from tests.apps.tracks import NOTE, analysed, correct, heard
from tests.engine.dance.test_analysis import midi, strummed
from tests.synth import wav_bytes

WALTZ = "B: Waltz\nD: G\nP: 3/4\nJ: 90\nQ: 1 3 5 | 6 5 3 | 2 3 5 | 3 - - | 1 3 5 | 6 5 3 | 2 3 2 | 1 - - ||"


def titles(client, **query):
    return [track["title"] for track in client.get("/api/tracks", query).json()["results"]]


def test_a_score_a_piece_and_a_recording_each_become_a_playable_analysed_track(teacher):
    piece = teacher.post("/api/pieces", {"jianpu": WALTZ}).json()["id"]
    recording = uploaded(teacher, wav_bytes(sound_of(read_jianpu_score(WALTZ).score)))
    added = [
        teacher.post("/api/tracks/scores", {"title": "File", "file": upload("a.jps", WALTZ)}, format="multipart"),
        teacher.post("/api/tracks", {"title": "Piece", "piece": piece}),
        teacher.post("/api/tracks", {"title": "Sound", "recording": recording}),
    ]
    assert teacher.post("/api/tracks", {"title": "Retry", "recording": recording}).json()["id"] == added[2].json()["id"]
    run_jobs()
    tracks = [teacher.get(f"/api/tracks/{response.json()['id']}").json() for response in added]
    for track in tracks:
        assert track["duration_s"] == pytest.approx(16, abs=0.1)
        assert teacher.get(track["recording"]["url"]).status_code == 200
        peaks = base64.b64decode(teacher.get(f"/api/tracks/{track['id']}/waveform").json()["peaks"])
        assert (len(peaks), max(peaks)) == (800, 255)
    for track in tracks[:2]:
        assert (track["tempo_bpm"], track["beats_per_bar"], track["style"]) == (90, 3, "Slow waltz")
        assert [len(eight["beats_s"]) for eight in track["analysis"]["chart"]["eights"]] == [6] * 4
        assert [track["analysis"]["findings"]["melody"][end] for end in ("lowest", "highest")] == [67, 76]
    assert titles(teacher, like=tracks[0]["id"])[0] == "File"
    assert len(titles(teacher, like=tracks[0]["id"])) == 3

    url = f"/api/tracks/{tracks[0]['id']}"
    correct(teacher, url, tempo_bpm=180, notes=[NOTE])
    teacher.post(f"{url}/analyse")
    run_jobs()
    again = teacher.get(url).json()
    assert again["job"]["id"] != tracks[0]["job"]["id"]
    assert (again["job"]["state"], again["style"], again["recording"]) == (
        "done",
        "Viennese waltz",
        tracks[0]["recording"],
    )
    assert again["analysis"]["chart"]["eights"][2]["notes"] == [NOTE]


def test_a_midi_file_played_without_a_click_keeps_its_own_beats(teacher):
    file = upload("played.mid", midi(strummed(0.37, 0.613)[:68]))
    added = teacher.post("/api/tracks/scores", {"title": "Played", "file": file}, format="multipart").json()
    run_jobs()
    assert Track.objects.get(pk=added["id"]).elements.melody[1].onset_s == pytest.approx(0.37 + 0.613, abs=0.003)


def test_an_unreadable_file_fails_with_its_cause_and_takes_no_corrections(teacher):
    track = teacher.post("/api/tracks", {"title": "Text", "recording": uploaded(teacher, b"not sound" * 99)}).json()
    run_jobs()
    assert teacher.get("/api/tracks").json()["results"][0]["job"]["error"]["code"].startswith("audio_")
    assert refusal(correct(teacher, f"/api/tracks/{track['id']}", tempo_bpm=90)) == (409, "track_not_analysed")


def test_a_second_window_cannot_overwrite_the_first_unseen(teacher):
    url = analysed(teacher)
    assert correct(teacher, url, notes=[NOTE]).json()["revision"] == 1
    assert correct(teacher, url, notes=[NOTE]).json()["revision"] == 1  # a retry
    assert refusal(correct(teacher, url, key="D major")) == (409, "track_changed")
    assert teacher.get(url).json()["analysis"]["corrections"]["notes"] == [NOTE]


@pytest.mark.parametrize(
    "wrong", [{"tempo_bpm": 0}, {"key": "H minor"}, {"bars_s": [-1]}, {"style": "a\0"}, {"tempo": 90}]
)
def test_impossible_corrections_are_refused(teacher, wrong):
    assert refusal(correct(teacher, analysed(teacher), **wrong)) == (400, "invalid")


def test_colleagues_hear_a_shared_track_but_cannot_change_it_and_students_have_none(teacher, other_teacher, student):
    shared, private = analysed(teacher, "Shared"), analysed(teacher, "Private", shared=False)
    sounds = [teacher.get(url).json()["recording"]["url"] for url in (shared, private)]
    assert titles(other_teacher) == ["Shared"]
    assert [other_teacher.get(url).status_code for url in (*sounds, private)] == [200, 404, 404]
    assert correct(other_teacher, shared, tempo_bpm=60).status_code == 403
    assert [student.get(url).status_code for url in (shared, sounds[0])] == [404, 404]
    assert teacher.patch(shared, {"title": "Renamed"}).json()["shared"]
    assert teacher.patch(private, {"title": "Renamed"}).json()["shared"] is False


def test_a_tag_on_a_colleagues_private_track_is_not_offered_as_a_filter(teacher, other_teacher):
    analysed(other_teacher, shared=False)
    label = Label.objects.create(vocabulary=Vocabulary.objects.create(name="Class"), name="First year")
    Tag.objects.create(track=Track.objects.get(), vocabulary=label.vocabulary, label=label)
    assert [len(client.get("/api/tracks/filters").json()["tags"]) for client in (teacher, other_teacher)] == [0, 1]


def test_the_table_filters_sorts_and_exports_corrected_values(teacher):
    analysed(teacher, "=Polka", metre=2, duration_s=40)
    correct(teacher, analysed(teacher, "慢三", tempo_bpm=180, metre=3), tempo_bpm=90)
    label = Label.objects.create(vocabulary=Vocabulary.objects.create(name="Class"), name="First year")
    Tag.objects.create(track=Track.objects.get(title="慢三"), vocabulary=label.vocabulary, label=label)
    assert titles(teacher, order="tempo") == ["慢三", "=Polka"]
    for query in ({"q": "mansan"}, {"metre": 3}, {"fastest_bpm": 100}, {"longest_s": 20}, {"tag": label.pk}):
        assert titles(teacher, **query) == ["慢三"]
    assert teacher.get("/api/tracks/filters").json()["tags"][0]["name"] == "First year"
    file = teacher.get("/api/tracks/file/csv", {"language": "zh", "order": "tempo"})
    _, waltz, polka = csv.reader(file.content.decode("utf-8-sig").splitlines())
    assert waltz == ["慢三", "慢华尔兹（慢三）", "推测", "3/4", "90.0", "C 大调", "2", "A B", "16", "First year"]
    assert not polka[0].startswith("=")


def test_the_tables_queries_do_not_grow_with_its_rows(teacher):
    counts = []
    for _ in range(2):
        analysed(teacher)
        with CaptureQueriesContext(connection) as queries:
            titles(teacher)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("tempo_bpm", "metre", "best"),
    [(87, 3, "Slow waltz"), (176, 3, "Viennese waltz"), (56, 4, "Chinese classical, slow"), (300, 3, None)],
)
def test_a_style_is_guessed_from_tempo_and_metre_or_not_at_all(tempo_bpm, metre, best):
    assert next((name for name, _ in guess_styles(tempo_bpm, metre, BUILT_IN)), None) == best


def test_a_new_style_table_changes_guesses_but_not_what_a_teacher_settled(teacher):
    guessed, settled = analysed(teacher), analysed(teacher)
    correct(teacher, settled, style="Tango")
    dance = {"name": "Warm-up", "name_zh": "热身", "metres": [4], "slowest_bpm": 110, "fastest_bpm": 130}

    def save(*dances, revision=0):
        return teacher.put("/api/dances", {"revision": revision, "dances": dances})

    assert refusal(save(dance, dance)) == (400, "dance_named_twice")
    assert refusal(save(dance | {"slowest_bpm": 140})) == (400, "dance_tempos_reversed")
    assert save(dance).json() == {"revision": 1, "dances": [dance]}
    assert refusal(save()) == (409, "dances_changed")
    assert [teacher.get(url).json()["style"] for url in (guessed, settled)] == ["Warm-up", "Tango"]


def test_a_melody_enters_the_library_once_and_is_as_private_as_its_track(teacher):
    url = analysed(teacher, "Fan dance", shared=False)
    assert teacher.post(f"{url}/melody").json()["melody_piece"] == teacher.post(f"{url}/melody").json()["melody_piece"]
    piece = Piece.objects.get(title="Fan dance", shared=False)
    assert piece.versions.get().melody.notes["pitch"][:6].tolist() == [60, 61, 62, 63, 64, 60]
    for shared in (True, False):
        teacher.patch(url, {"shared": shared})
        assert Piece.objects.get(pk=piece.pk).shared == shared


def test_a_scoop_is_no_note_of_the_melody_in_the_library(teacher):
    url, plain = analysed(teacher, "Scooped"), heard()
    scoops = [MelodyNote(note.offset_s, note.offset_s + 0.05, note.pitch - 1) for note in plain.melody]
    melody = tuple(sorted([*plain.melody, *scoops], key=lambda note: note.onset_s))
    Track.objects.update(analysis=replace(plain, melody=melody))
    teacher.post(f"{url}/melody")
    assert Piece.objects.get(title="Scooped").versions.get().melody.notes["pitch"][:3].tolist() == [60, 61, 62]


def test_an_erased_former_teachers_shared_track_stays_playable_and_the_private_one_goes(teacher, administrator):
    shared, _ = analysed(teacher, "Shared"), analysed(teacher, "Private", shared=False)
    User.objects.filter(pk=teacher.user.pk).update(role="student")
    erase_student(teacher.user, typed_username="teacher", actor=administrator.user)
    assert list(Track.objects.values_list("title", "owner")) == [("Shared", None)]
    assert administrator.get(administrator.get(shared).json()["recording"]["url"]).status_code == 200
    assert Recording.objects.count() == 1
