import json
import subprocess

import pytest

from tests.live_server import MUSED, Client, environment
from tests.tunes import hummed


@pytest.fixture
def mused(tmp_path):
    """Runs the command in `tmp_path`, on a data folder that starts empty."""

    def run(*arguments, data=tmp_path / "data"):
        done = subprocess.run(
            [*MUSED, *arguments], cwd=tmp_path, env=environment(data), capture_output=True, encoding="utf-8"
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
