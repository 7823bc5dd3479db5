import json
import os
import subprocess
import sys

import pytest

from tests.live_server import MUSED, Client, environment
from tests.tunes import hummed

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs file names and locales that are plain bytes")


@pytest.fixture
def mused(tmp_path):
    """Runs the command in `tmp_path`, on a data folder that starts empty."""

    def run(*arguments, data=tmp_path / "data", **variables):
        variables = environment(data, **variables)
        done = subprocess.run(
            [*MUSED, *arguments], cwd=tmp_path, env=variables, input="", capture_output=True, encoding="utf-8"
        )
        if "--json" in arguments:
            done.lines = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run


def test_search_reports_on_each_file_in_order(mused, tmp_path):
    (tmp_path / "第1遍.wav").write_bytes(hummed("happy-birthday", semitones=-5))
    (tmp_path / "short.wav").write_bytes(hummed("happy-birthday", seconds=0.5))

    done = mused("search", "missing.wav", "第1遍.wav", "short.wav", "--top", "3", "--json")

    missing, found, short = done.lines
    assert (done.returncode, missing["status"], missing["error"]["code"]) == (1, "error", "file_not_found")
    assert (found["file"], found["status"], len(found["matches"])) == ("第1遍.wav", "ok", 3)
    assert found["matches"][0] | {"score": 0} == {
        "id": "happy-birthday",
        "title": "生日快乐",
        "score": 0,
        "bar": 1,
        "duplicates": [],
    }
    assert (short["status"], bool(short["reason"])) == ("unsure", True)
    assert "happy-birthday" in mused("search", "第1遍.wav").stdout


def test_search_takes_typed_notes(mused):
    [found] = mused("search", "--notes", "5 5 6 5 1' 7", "--method", "edit", "--json").lines
    assert (found["status"], found["method"], found["matches"][0]["id"]) == ("ok", "edit", "happy-birthday")


def test_library_add_walks_folders_and_skips_what_it_has(mused, tmp_path):
    (tmp_path / "songs" / "week 1").mkdir(parents=True)
    (tmp_path / "songs" / "week 1" / "Scale.JPS").write_text("Q: 1 2 3 4 |")
    (tmp_path / "songs" / "._Scale.jps").write_bytes(b"\0\5\26\7")
    (tmp_path / "songs" / "cover.png").write_bytes(b"")

    done = mused("library", "add", "songs", "songs", "--json")

    assert (done.returncode, [(line["added"], line["skipped"]) for line in done.lines]) == (0, [(1, 0), (0, 1)])


def test_reset_password_prints_a_link_to_the_running_server(mused, server):
    username, _ = server.account("administrator")
    base, _, token = mused("reset-password", username.upper(), data=server.data).stdout.strip().rpartition("/link/")
    with Client(base) as client:
        assert client.get(f"/api/links/{token}").json() == {"username": username}
    assert "head" in mused("reset-password", "nobody", data=server.data).stderr


@linux_only
def test_chinese_survives_an_ascii_locale_and_crashes_no_western_one(mused, tmp_path):
    (tmp_path / "哼.wav").write_bytes(hummed("happy-birthday"))
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    assert "生日快乐" in mused("search", "哼.wav", **ascii_locale).stdout
    assert "There is no user 王" in mused("reset-password", "王", **ascii_locale).stderr
    assert "happy-birthday" in mused("search", "哼.wav", PYTHONIOENCODING="cp1252").stdout


@linux_only
def test_library_add_reads_gbk_names_and_takes_no_empty_argument_for_this_folder(mused, tmp_path):
    (tmp_path / "民歌").mkdir()
    (tmp_path / "民歌" / os.fsdecode("小河淌水.jps".encode("gbk"))).write_text("Q: 1 2 3 4 |")

    empty, overlong, song = mused("library", "add", "", "x" * 300, "民歌", "--json").lines

    assert (empty["error"]["code"], overlong["error"]["code"]) == ("file_not_found", "file_unreadable")
    assert (song["file"], song["added"]) == ("民歌/小河淌水.jps", 1)


@linux_only
def test_search_says_why_it_cannot_read_a_pipe(mused):
    assert mused("search", "/dev/stdin", "--json").lines[0]["error"]["code"] == "file_is_pipe"


def test_unusable_data_folder_or_database_is_named(mused, tmp_path):
    (tmp_path / "mused.sqlite3").write_text("Something else entirely.")

    assert mused("search", "a.wav", data=tmp_path / "mused.sqlite3").stderr.startswith("MusEd cannot keep its data in")
    assert mused("search", "a.wav", data=tmp_path).stderr.startswith("MusEd cannot open its database")
