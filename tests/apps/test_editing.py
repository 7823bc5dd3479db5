import pytest

from mused_engine.score.formats import read_score
from mused_engine.score.playing import perform
from tests.apps.steps import import_files, refusal

FIRST = "B: Study\nQ: 1 2 3 4 |"
SECOND = "B: Study in thirds\nQ: 1 3 5 3 |"


def write(client, jianpu=FIRST, **options):
    return client.post("/api/pieces", {"jianpu": jianpu, **options}).json()


def edit(client, piece, jianpu, based_on=1):
    return client.post(f"/api/pieces/{piece['id']}/versions", {"jianpu": jianpu, "based_on": based_on})


def download(client, version, suffix):
    return client.get(f"/api/versions/{version['id']}/file/{suffix}")


def test_edit_makes_a_new_version_and_keeps_the_old(teacher):
    piece = edit(teacher, write(teacher), SECOND).json()
    assert (piece["title"], piece["slug"], piece["version"]) == ("Study in thirds", "study", 2)
    assert [download(teacher, version, "jps").content.decode() for version in piece["versions"]] == [SECOND, FIRST]


def test_retry_is_harmless_and_a_stale_edit_overwrites_nothing(teacher):
    piece = write(teacher)
    assert [edit(teacher, piece, SECOND).json()["version"] for _ in range(2)] == [2, 2]
    assert refusal(edit(teacher, piece, "Q: 5 5 5 5 |")) == (409, "piece_changed")


def test_text_with_an_error_is_refused_with_its_place(teacher):
    error = edit(teacher, write(teacher), "B: Study\nQ: 1 2 3 4 | (1 2 3 4 5,' /// ] |\nQ: [").json()["error"]
    assert {"line", "bar"} <= error["params"].keys()


def test_new_piece_is_private_until_its_owner_shares_it(teacher, other_teacher, student):
    write(other_teacher, shared=True)
    piece = write(teacher, SECOND.replace(" in thirds", ""))
    assert download(student, piece["versions"][0], "jps").status_code == 404

    assert teacher.put(f"/api/pieces/{piece['id']}/sharing", {"shared": True}).json()["slug"] == "study-2"
    assert download(student, piece["versions"][0], "jps").status_code == 200
    assert edit(other_teacher, piece, FIRST).status_code == 403


@pytest.mark.parametrize("suffix", ["jps", "musicxml", "mid"])
def test_listed_melody_downloads_as_a_score(teacher, suffix):
    listed = '{"id": "a", "title": "a\\"\\r\\nb", "notes": [[0, 500, 60], [500, 500, 64], [1000, 1000, 67]]}'
    [report] = import_files(teacher, {"list.jsonl": listed})
    response = download(teacher, teacher.get(f"/api/pieces/{report['piece']}").json()["versions"][0], suffix)
    assert response["Content-Disposition"] == f'attachment; filename="a b.{suffix}"'
    assert [note.pitch for note in perform(read_score(response.content, f"a.{suffix}").score).parts[0]] == [60, 64, 67]


def test_preview_places_each_note_in_the_text_and_warns_of_a_wrong_bar(teacher):
    text = "P: 2/4\nQ: 1 2 | 3 4 5 | 6 - |"
    preview = teacher.post("/api/previews/sheet", {"jianpu": text}).json()
    assert text[slice(*preview["spans"]["0.0.2"])] == "3"
    assert [warning["params"]["bar"] for warning in preview["warnings"]] == [2]


def test_two_sung_lines_are_taken_apart(teacher):
    text = "P: 2/4\nQ: [1 3] [2 4] |"
    assert teacher.post("/api/previews/sheet", {"jianpu": text}).json()["splittable_parts"] == [0]
    apart = teacher.post("/api/previews/split", {"jianpu": text, "part": 0}).json()["jianpu"]
    parts = perform(read_score(apart.encode(), "a.jps").score).parts
    assert [[note.pitch for note in part] for part in parts] == [[64, 65], [60, 62]]
