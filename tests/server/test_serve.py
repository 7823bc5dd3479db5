import http.client
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import pytest

from tests.live_server import MUSED, Client, environment, serving, wait_until
from tests.tunes import hummed, jianpu

posix_only = pytest.mark.skipif(os.name != "posix", reason="kills processes with a signal")


def children_of(process):
    listing = subprocess.check_output(["ps", "-ww", "-A", "-o", "pid=,ppid=,args="], text=True)
    rows = (line.split(maxsplit=2) for line in listing.splitlines())
    return [int(pid) for pid, parent, command in rows if int(parent) == process.pid and "spawn_main" in command]


def rows(server, sql):
    with closing(sqlite3.connect(server.data / "mused.sqlite3")) as database:
        return database.execute(sql).fetchall()


def test_page_is_served_with_a_policy_that_allows_no_other_origin(server):
    with Client(server.url) as client:
        page = client.get("/library")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "text/html" in page.headers["Content-Type"]
        assert client.get("/api/nothing").json()["error"]["code"] == "not_found"


def test_stored_files_have_no_url(server):
    with server.client("student") as client:
        client.search(hummed("twinkle-twinkle"))
        stored = next((server.data / "files").rglob("*-playable-*"))
        for prefix in ("/", "/files/", "/media/", "/static/", "/static/../files/"):
            assert client.get(f"{prefix}recordings/{stored.name}").content != stored.read_bytes()


def test_oversized_upload_is_refused_before_it_is_sent(server):
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=10)) as connection:
        connection.request("POST", "/api/searches", headers={"Content-Length": 2**30})
        response = connection.getresponse()
        assert (response.status, b"100 MB" in response.read()) == (413, True)


def test_body_of_undeclared_length_is_cut_off(server):
    with Client(server.url) as client:
        assert client.post("/api/session", content=iter([b" " * 2**20, b"{}"])).status_code == 413


def test_busy_port_is_named(server, tmp_path):
    port = str(urlsplit(server.url).port)
    done = subprocess.run([*MUSED, "serve", "--port", port], env=environment(tmp_path), capture_output=True, text=True)
    assert (done.returncode, f"Port {port} cannot be used" in done.stderr) == (1, True)


def test_web_process_loads_no_heavy_library(tmp_path):
    code = "import sys, mused.startup as s; s.prepare(); import mused.asgi, mused.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(tmp_path), text=True).split()
    assert not {"torch", "librosa", "numba", "onnxruntime", "music21"} & set(loaded)


@posix_only
def test_worker_killed_in_mid_job_yields_one_result_and_none_outlives_the_server(fresh_server):
    fresh_server.set_up()
    quick, slow = children_of(fresh_server.process)
    files = [("files", (f"copy-{number}.jps", jianpu("ode-to-joy"))) for number in range(400)]
    with fresh_server.client("teacher") as client:
        batch = client.post("/api/imports", files=files).json()
        wait_until(lambda: rows(fresh_server, "SELECT 1 FROM jobs_job WHERE kind='import_files' AND state='running'"))
        for worker in (quick, slow):
            os.kill(worker, signal.SIGKILL)
        report = client.finished(f"/api/imports/{batch['id']}")["report"]
    assert rows(fresh_server, "SELECT attempt FROM jobs_job WHERE kind='import_files'") == [(2,)]
    assert [file["added"] for file in report] == [1] * 400
    assert rows(fresh_server, "SELECT count(*) FROM library_piece WHERE slug LIKE 'copy-%'") == [(400,)]

    workers = ",".join(map(str, children_of(fresh_server.process)))
    fresh_server.process.kill()
    wait_until(
        lambda: (
            "spawn_main"
            not in subprocess.run(["ps", "-ww", "-p", workers, "-o", "args="], capture_output=True, text=True).stdout
        )
    )


def test_lan_mode_serves_https_with_a_plain_help_page(tmp_path):
    with serving(tmp_path, "--lan", scheme="https") as server, Client(server.url) as client:
        assert "Secure" in client.get("/api/session").headers["Set-Cookie"]
        help_url = f"http://localhost:{urlsplit(server.url).port + 1}"
        assert '/join/ABCD2345"' in httpx.get(f"{help_url}/join/ABCD2345?from=scan", trust_env=False).text
        help_page = httpx.get(f"{help_url}/api/session", trust_env=False).text
        assert "WeChat" in help_page
        assert f'href="{server.setup_link.partition("/link")[0]}"' in help_page
        assert "█" in server.log.read_text(encoding="utf-8")
