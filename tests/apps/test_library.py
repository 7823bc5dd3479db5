import gzip
import io
import json
import zipfile

import pytest

from apps.library.collections import install_starter_once
from apps.library.models import Piece
from mused_engine.score import melody_list as list_reader
from tests.apps.steps import import_files, run_jobs, stored_files, upload
from tests.tunes import jianpu

SCALE = "B: Scale\nQ: 1 2 3 4 | 5 6 7 1' ||"


def titles(client, **query):
    return [piece["title"] for piece in client.get("/api/pieces", query).json()["results"]]


def melody_list(*tunes):
    return "\n".join(
        json.dumps({"id": name, "title": "", "notes": [[500 * at, 500, pitch] for at, pitch in enumerate(pitches)]})
        for name, pitches in tunes
    )


def outcomes(report):
    return [(file["added"], file["skipped"], file["error"] and file["error"]["code"]) for file in report]


def test_bad_file_is_reported_and_the_others_are_added(teacher, student):
    report = import_files(teacher, {"broken.mid": b"MThd", "scale.jps": SCALE, "empty.jps": ""})
    assert [file["status"] for file in report] == ["error", "ok", "error"]
    assert titles(student) == ["Scale"]
    assert stored_files() == []


def test_same_piece_is_skipped_however_it_was_saved_and_another_never_overwrites(teacher):
    import_files(teacher, {"scale.jps": SCALE})
    again = {"scale.txt": SCALE.replace("\n", "\r\n").encode("utf-16"), "scale.jps": "B: Other\nQ: 5 5 5 5 |"}
    assert outcomes(import_files(teacher, again)) == [(0, 1, None), (0, 0, "id_taken")]
    assert titles(teacher) == ["Scale"]


def test_melody_list_is_added_whole_or_not_at_all(teacher):
    files = {
        "first.jsonl": melody_list(("a", [60, 62]), ("b", [60, 64]), ("a", [60, 62])),
        "second.jsonl": melody_list(("c", [60, 65]), ("a", [70, 71])),
    }
    assert outcomes(import_files(teacher, files)) == [(2, 1, None), (0, 0, "id_taken")]
    assert sorted(titles(teacher)) == ["a", "b"]


def test_cancelled_import_adds_nothing_and_leaves_no_file(teacher):
    started = teacher.post("/api/imports", {"files": [upload("scale.jps", SCALE)]}, format="multipart").json()
    assert len(stored_files()) == 1
    teacher.post(f"/api/jobs/{started['job']['id']}/cancel")
    run_jobs()
    assert (titles(teacher), stored_files()) == ([], [])


@pytest.mark.parametrize(
    "words", ["茉莉", "JASMINE", "flower jasmine", "Ｊａｓｍｉｎｅ", "好一朵", "molihua", "Mo Li Hua"]
)
def test_search_finds_titles_and_lyrics_in_both_languages(teacher, words):
    import_files(teacher, {"j.jps": jianpu("jasmine-flower"), "scale.jps": SCALE})
    assert titles(teacher, q=words) == ["茉莉花"]


def test_sql_wildcards_are_only_text(teacher):
    import_files(teacher, {"scale.jps": SCALE})
    assert titles(teacher, q="%") == titles(teacher, q="S_ale") == []


def test_private_piece_is_not_revealed_even_by_its_id(teacher, other_teacher):
    [report] = import_files(teacher, {"scale.jps": SCALE}, shared=False)
    assert (titles(teacher), titles(other_teacher)) == (["Scale"], [])
    assert other_teacher.get(f"/api/pieces/{report['piece']}").status_code == 404
    assert outcomes(import_files(other_teacher, {"scale.jps": "Q: 5 5 5 5 |"})) == [(1, 0, None)]


def test_only_its_owner_or_an_administrator_deletes_a_teachers_piece(teacher, other_teacher, student, administrator):
    first, second = (f"/api/pieces/{file['piece']}" for file in import_files(teacher, {"a.jps": SCALE, "b.jps": SCALE}))
    assert [client.delete(first).status_code for client in (student, other_teacher, teacher)] == [403, 403, 204]
    assert administrator.delete(second).status_code == 204


def test_deleted_starter_tune_does_not_come_back(teacher):
    install_starter_once()
    count = Piece.objects.count()
    assert count >= 40
    teacher.delete(f"/api/pieces/{Piece.objects.get(slug='twinkle-twinkle').pk}")
    install_starter_once()
    assert Piece.objects.count() == count - 1


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_zip_from_chinese_windows_gives_a_report_for_each_score_in_it(teacher):
    archive = zipped({"week1/NAME12.jps": "Q: 1 2 3 4 |", "bad.mid": "x", "__MACOSX/._a.jps": "x", "notes.doc": "x"})
    report = import_files(teacher, {"term.zip": archive.replace(b"NAME12", "茉莉花".encode("gbk"))})
    assert [(file["file"], file["status"]) for file in report] == [
        ("term.zip/week1/茉莉花.jps", "ok"),
        ("term.zip/bad.mid", "error"),
    ]
    assert titles(teacher) == ["茉莉花"]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped({"bomb.xml": bytes(51 * 2**20)}), "zip_too_large"),
        (lambda: zipped({f"{number}.jps": "" for number in range(5001)}), "zip_too_large"),
        (lambda: zipped(dict.fromkeys(["a.mxl", "b.mxl"], zipped({"a.xml": bytes(30 * 2**20)}))), "zip_too_large"),
        (lambda: zipped({"a.jps": SCALE})[:-9], "zip_unreadable"),
        (lambda: zipped({"a.jps": SCALE}, zipfile.ZIP_BZIP2), "zip_unreadable"),
        (lambda: zipped({"photo.jpg": "x"}), "no_scores_inside"),
    ],
)
def test_unusable_zip_is_refused_with_the_cause(teacher, make, code):
    assert outcomes(import_files(teacher, {"scores.zip": make()})) == [(0, 0, code)]


@pytest.mark.parametrize("ending", [gzip.compress(b""), b"damaged"])
def test_packed_lists_in_one_zip_share_one_limit(teacher, monkeypatch, ending):
    monkeypatch.setattr(list_reader, "MAX_LIST_BYTES", 2**20)
    packed = gzip.compress(bytes(2**19)) + ending  # Either ending hides the size that gzip states.
    archive = zipped({f"{number}.jsonl.gz": packed for number in range(3)})
    assert outcomes(import_files(teacher, {"lists.zip": archive})) == [(0, 0, "melody_lists_too_large")]


def test_filters_and_pinyin_order(teacher, other_teacher):
    import_files(teacher, {"z.jps": "B: 紫竹调\nD: D\nP: 2/4\nQ: 1 2 |", "scale.jps": SCALE})
    import_files(other_teacher, {"l.jps": "B: 兩隻老虎\nD: G\nP: 2/4\nQ1: 1 2 |\nQ2: 3 4 |"})
    import_files(other_teacher, {"private.jps": "D: F\nP: 3/4\nQ: 1 2 3 |"}, shared=False)
    assert titles(teacher) == ["兩隻老虎", "Scale", "紫竹调"]
    assert titles(teacher, metre="2/4", mine=True) == titles(teacher, key="D") == ["紫竹调"]
    assert titles(teacher, scoring="choir") == titles(teacher, q="两只") == ["兩隻老虎"]
    assert teacher.get("/api/pieces/filters").json()["key"] == ["C", "D", "G"]


def test_starter_tunes_are_sorted_by_the_name_that_the_reader_sees(teacher):
    install_starter_once()
    Piece.objects.exclude(slug__in=["amazing-grace", "arirang", "auld-lang-syne"]).delete()
    import_files(teacher, {"b.jps": "B: Bells\nB: A round\nQ: 1 2 |"})
    assert titles(teacher) == ["阿里郎", "Bells", "奇异恩典", "友谊地久天长"]
    assert titles(teacher, language="en") == ["奇异恩典", "阿里郎", "友谊地久天长", "Bells"]


def test_folk_collection_is_added_after_its_terms_and_can_be_removed(teacher):
    name = "fife-and-pipes"
    [offered] = (each for each in teacher.get("/api/collections").json() if each["name"] == name)
    assert (offered["in_library"], "corpus" in offered["terms"]) == (0, True)
    assert teacher.post("/api/collections", {"name": name}).status_code == 400

    teacher.post("/api/collections", {"name": name, "accept_terms": True})
    run_jobs()
    assert teacher.get("/api/pieces", {"collection": name}).json()["count"] == offered["tunes"]
    teacher.delete(f"/api/collections/{name}")
    assert titles(teacher) == []
