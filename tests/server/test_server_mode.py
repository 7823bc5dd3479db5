"""PostgreSQL, Redis, real Celery workers, an S3 server and the TLS proxy. `.ci/run` provides and names them.

With no S3 server the processes share one folder of files, and nothing else.
"""

import asyncio
import os
import random
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack

import psycopg
import pytest
import redis
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from psycopg.conninfo import conninfo_to_dict

from apps.recordings.models import Recording
from apps.recordings.ranges import ranged_response
from mused import services
from mused_engine.audio.features import Features
from mused_engine.classify.description import describe
from mused_engine.classify.model import GENRES, Model
from tests.apps.school import RUBRIC, TUNE, sung
from tests.live_server import PASSWORD, Client, Server, environment, free_port, wait_until
from tests.server.machines import bucket_server, is_healthy, proxy, service
from tests.sounds import played
from tests.synth import wav_bytes
from tests.tunes import hummed, jianpu

DATABASE_URL = os.environ.get("MUSED_TEST_DATABASE_URL")
REDIS_URL = os.environ.get("MUSED_TEST_REDIS_URL")
WEED = os.environ.get("MUSED_TEST_SEAWEEDFS")
CADDY = os.environ.get("MUSED_TEST_CADDY")
BACKGROUND = ("quick-worker", "slow-worker", "sweeper")
MB = 2**20

TAG_A_BASS = """
from mused.startup import load_django
load_django()
from apps.dance.vocabularies.tagging import Features, tags_for
from tests.sounds import played
print(tags_for(Features(played("bass", 7)))["Sounds"][0][0])
"""

pytestmark = pytest.mark.skipif(
    not (DATABASE_URL and REDIS_URL), reason="set MUSED_TEST_DATABASE_URL and MUSED_TEST_REDIS_URL to empty services"
)
needs_bucket = pytest.mark.skipif(not WEED, reason="set MUSED_TEST_SEAWEEDFS to SeaweedFS's `weed` program")
needs_proxy = pytest.mark.skipif(not CADDY, reason="set MUSED_TEST_CADDY to the `caddy` program")


@pytest.fixture(scope="module")
def celery_server(tmp_path_factory):
    """All start at once, on an empty database."""
    folder, port = tmp_path_factory.mktemp("machines"), free_port()
    url = f"https://localhost:{free_port()}" if CADDY else f"http://localhost:{port}"
    variables = {"DATABASE_URL": DATABASE_URL, "REDIS_URL": REDIS_URL}
    with ExitStack() as stack:
        if CADDY:
            stack.enter_context(proxy(CADDY, folder, url=url, web_port=port))
        if WEED:
            variables |= stack.enter_context(bucket_server(WEED, folder))
        web = stack.enter_context(service("web", folder, {**variables, "MUSED_URL": url}, "--port", str(port)))
        server = Server(web, url, folder / "web" / "data", folder / "web" / "log")
        server.folder, server.variables, server.port = folder, variables, port
        server.background = [stack.enter_context(service(name, folder, variables)) for name in BACKGROUND]
        (folder / "files").mkdir()
        for name in () if WEED else ("web", *BACKGROUND, "command"):
            (folder / name / "data").mkdir(parents=True, exist_ok=True)
            (folder / name / "data" / "files").symlink_to(folder / "files")
        wait_patiently(server.is_ready)
        server.set_up()
        yield server


@pytest.fixture(scope="module")
def teacher(celery_server):
    with celery_server.client("teacher") as client:
        yield client


@pytest.fixture(scope="module")
def student(celery_server):
    with celery_server.client("student") as client:
        yield client


def uploaded(client, content, chunk_bytes=MB):
    url = f"/api/uploads/{uuid.uuid4()}"
    declared = {"purpose": "recording", "name": "sound.wav", "size_bytes": len(content)}
    for offset in range(0, len(content), chunk_bytes):
        answer = client.put(url, params={**declared, "offset": offset}, content=content[offset : offset + chunk_bytes])
    return answer.raise_for_status().json()["recording"]["id"]


def wait_patiently(condition):
    """Workers give way to everything else on a busy machine, so this waits long and asks seldom."""
    wait_until(lambda: time.sleep(0.5) or condition(), 600)


def add_track(client, audio):
    track = client.post("/api/tracks", json={"title": "Track", "recording": uploaded(client, wav_bytes(audio))}).json()
    return f"/api/tracks/{track['id']}"


def test_piece_added_through_the_web_is_found_by_another_machine(teacher):
    with redis.Redis.from_url(REDIS_URL) as broker:
        broker.config_resetstat()
        batch = teacher.post("/api/imports", files={"files": ("copy.jps", jianpu("london-bridge"))}).json()
        assert teacher.finished(f"/api/imports/{batch['id']}")["report"][0]["added"] == 1

        best = teacher.search(hummed("london-bridge"))["matches"][0]

        assert (best["piece"]["slug"], best["duplicates"][0]["slug"]) == ("london-bridge", "copy")
        assert broker.info("commandstats")["cmdstat_lpush"]["calls"] >= 2


def test_take_is_assessed_and_plays_in_ranges(teacher, student):
    classroom = teacher.post("/api/classes", json={"name": "Choir"}).json()
    code = teacher.put(f"/api/classes/{classroom['id']}/code", json={"hours": 1}).json()["open"]["code"]
    student.post(f"/api/join/{code}").raise_for_status()
    version = teacher.post("/api/pieces", json={"jianpu": TUNE}).json()["versions"][0]["id"]
    terms = {"classroom": classroom["id"], "kind": "singing", "title": "Study", "version": version, "rubric": RUBRIC}
    assignment = teacher.post("/api/assignments", json=terms).json()
    recording = uploaded(student, sung(), chunk_bytes=MB // 8)

    take = student.post("/api/takes", json={"assignment": assignment["id"], "recording": recording}).json()

    assert student.finished(f"/api/takes/{take['id']}")["auto_score"] > 90
    url = student.finished(f"/api/recordings/{recording}")["url"]
    whole, part = student.get(url), student.get(url, headers={"Range": "bytes=100-199"})
    assert (url, whole.content[4:8]) == (f"/api/recordings/{recording}/audio", b"ftyp")
    assert (part.status_code, part.content) == (206, whole.content[100:200])


def test_hums_learnt_in_the_slow_lane_change_the_quick_lanes_search(celery_server, teacher, student):
    with celery_server.client("student") as third:
        for singer in (teacher, student, third):
            singer.put("/api/me/search-training", json={"agreed": True}).raise_for_status()
            found = singer.search(hummed("jasmine-flower"))
            piece = found["best"]["id"]
            singer.put(f"/api/searches/{found['id']}/confirmation", json={"piece": piece}).raise_for_status()
    wait_until(lambda: teacher.get(f"/api/pieces/{piece}/search-training").json()["singers"] == 3)

    assert student.search(hummed("jasmine-flower"))["method_version"].endswith("+corpus1")


def test_fingering_model_tuned_in_the_slow_lane_is_used_in_the_quick_one(teacher):
    piece = teacher.post("/api/pieces", json={"jianpu": "D: D\nP: 4/4\nQ: " + "5, 5 3 5 | " * 36}).json()
    url = f"/api/fingerings/{teacher.post('/api/fingerings', json={'piece': piece['id']}).json()['id']}"

    def change(locks):
        change = {"version": teacher.get(url).json()["version"], "method": "bilstm", "locks": locks}
        teacher.post(f"{url}/changes", json=change).raise_for_status()
        return teacher.finished(url)

    change({f"0.0.{4 * bar}": {"stroke": "da"} for bar in range(36)})
    model = "/api/fingering-models/guzheng"
    teacher.post(f"{model}/retrain").raise_for_status()
    wait_patiently(lambda: teacher.get(model).json()["latest"]["job"]["ended_at"])

    draft = change({"0.0.8": None})

    assert (draft["model_name"], draft["view"]["fingering"]["notes"][8]["tones"][0]["stroke"]) == ("school-1", "da")
    assert teacher.post(f"{url}/save", json={}).json()["version"] == 2


def test_the_shipped_dbn_tags_a_track(teacher):
    (genre,) = (each for each in teacher.get("/api/vocabularies").json() if each["ready_made"] == "genre")
    track = add_track(teacher, played("flute", 0, seconds=10))
    assert teacher.finished(track)["job"]["state"] == "done"

    (suggestion,) = teacher.get(f"{track}/tags").json()["suggestions"]

    assert (suggestion["vocabulary"], suggestion["method"]) == (genre["id"], "dbn")
    names = {label["id"]: label["name"].lower() for label in genre["labels"]}
    here = Model.from_bytes(GENRES.read_bytes()).predict(describe(Features(played("flute", 0, seconds=10))))
    assert {names[guess["label"]]: guess["probability"] for guess in suggestion["guesses"]} == pytest.approx(
        {guess.label: guess.probability for guess in here.guesses}, abs=0.01
    )


def test_vocabulary_trained_by_a_worker_is_used_on_a_new_machine(celery_server, teacher):
    made = teacher.post("/api/vocabularies", json={"name": "Sounds", "labels": ["flute", "bass"]}).json()
    for label in made["labels"]:
        for seed in range(3):
            track = add_track(teacher, played(label["name"], seed))
            teacher.finished(track)
            teacher.put(f"{track}/tags/{made['id']}", json={"label": label["id"]}).raise_for_status()
    teacher.post(f"/api/vocabularies/{made['id']}/train").raise_for_status()
    wait_patiently(lambda: teacher.get(f"/api/vocabularies/{made['id']}").json()["method_in_use"])

    variables = environment(celery_server.folder / "command" / "data", **celery_server.variables)
    assert subprocess.check_output([sys.executable, "-c", TAG_A_BASS], env=variables, text=True) == "bass\n"


@needs_bucket
def test_playback_fetches_only_its_range_and_a_large_file_is_not_held_in_memory(celery_server, monkeypatch, settings):
    for name, value in celery_server.variables.items():
        monkeypatch.setenv(name, value)
    settings.STORAGES = {"default": {"BACKEND": "apps.core.bucket.Bucket", "OPTIONS": services.bucket()}}
    content, asked = random.Random(0).randbytes(9 * MB), []
    file = Recording(video=default_storage.save("large", ContentFile(content))).video
    client = default_storage.bucket.meta.client
    client.meta.events.register("before-send.s3.GetObject", lambda request, **_: asked.append(request.headers["Range"]))

    async def play():
        response = ranged_response(file, content_type="video/mp4", range_header=f"bytes=10-{MB + 19}")
        return b"".join([chunk async for chunk in response])

    assert asyncio.run(play()) == content[10 : MB + 20]
    assert asked == [b"bytes=10-%d" % (MB + 9), b"bytes=%d-%d" % (MB + 10, MB + 19)]
    with default_storage.open("large") as opened:
        assert opened.file.name is not None  # which only a file on disk has
    client.close()


@needs_bucket
def test_no_machine_keeps_anything_of_the_school(celery_server):
    kept = {path.name for path in celery_server.folder.glob("*/data/*")}
    assert not kept & {"files", "mused.sqlite3"}


@needs_proxy
def test_proxy_passes_refusals_on_and_plain_http_is_sent_to_it(celery_server, student):
    refused = student.put(f"/api/uploads/{uuid.uuid4()}", content=bytes(10 * MB))
    assert (refused.status_code, refused.json()["error"]["code"]) == (413, "upload_too_large")
    with Client(f"http://127.0.0.1:{celery_server.port}") as direct:
        assert direct.get("/library").headers["Location"] == f"{celery_server.url}/library"
        assert direct.get("/api/health").status_code == 200


def test_database_errors_are_logged_without_the_row_or_the_link(celery_server):
    with psycopg.connect(DATABASE_URL, autocommit=True) as database, Client(celery_server.url) as client:
        database.execute("ALTER TABLE accounts_user ADD CONSTRAINT refuse CHECK (false) NOT VALID")
        client.get("/api/session")
        assert client.post("/api/session", json={"username": "head", "password": PASSWORD}).status_code == 500
        database.execute("ALTER TABLE accounts_user DROP CONSTRAINT refuse")
        database.execute("ALTER TABLE accounts_link RENAME TO lost")
        assert client.get("/api/links/made-up-token").status_code == 500
        database.execute("ALTER TABLE lost RENAME TO accounts_link")

    log = celery_server.log.read_text(encoding="utf-8")

    assert 'violates check constraint "refuse"' in log
    assert "Internal Server Error: /api/links/[hidden]" in log
    assert [secret for secret in (PASSWORD, "pbkdf2", "Failing row", "made-up-token") if secret in log] == []


def test_health_says_at_once_that_the_database_is_out_of_reach(celery_server):
    name = conninfo_to_dict(DATABASE_URL)["dbname"]
    with (
        psycopg.connect(DATABASE_URL, dbname="template1", autocommit=True) as admin,
        Client(celery_server.url) as monitor,
    ):
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            admin.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
            answer = monitor.get("/api/health", timeout=20)  # The pool's own patience is 30 s.
        finally:
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "no_database")
    wait_until(celery_server.is_ready)


def test_health_checks_pass_until_their_services_stop(celery_server):
    """The last. Workers stop by themselves when a newer version upgrades the database."""

    def healthy():
        names = ["web", *BACKGROUND, *(["proxy"] if CADDY else [])]
        folder, port = celery_server.folder, celery_server.port
        return {is_healthy(name, folder, port=port, MUSED_URL=celery_server.url) for name in names}

    wait_until(lambda: healthy() == {True})
    with psycopg.connect(DATABASE_URL) as database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('jobs', '9999_future', now())")

    wait_until(lambda: all(process.poll() is not None for process in celery_server.background))
    celery_server.process.kill()
    celery_server.process.wait()

    for name in BACKGROUND:
        os.utime(celery_server.folder / name / "heartbeat", (0, 0))
    assert healthy() == {False}
    assert "A newer MusEd" in (celery_server.folder / "sweeper" / "log").read_text()
    if CADDY:
        log = celery_server.folder / "proxy" / "log"
        with Client(celery_server.url) as client:
            assert client.put("/link/made-up-token", headers={"Referer": "/link/made-up-token"}).status_code == 502
        wait_until(lambda: '"method":"PUT"' in log.read_text())
        assert "made-up-token" not in log.read_text()
