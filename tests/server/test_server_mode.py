"""PostgreSQL, Redis and real Celery workers. `.ci/run` starts the services and names them."""

import os
import uuid

import pytest
import redis

from mused_engine.audio.features import Features
from mused_engine.classify.description import describe
from mused_engine.classify.model import GENRES, Model
from tests.live_server import serving
from tests.sounds import played
from tests.synth import wav_bytes
from tests.tunes import hummed, jianpu

DATABASE_URL = os.environ.get("MUSED_TEST_DATABASE_URL")
REDIS_URL = os.environ.get("MUSED_TEST_REDIS_URL")

pytestmark = pytest.mark.skipif(
    not (DATABASE_URL and REDIS_URL), reason="set MUSED_TEST_DATABASE_URL and MUSED_TEST_REDIS_URL to empty services"
)


@pytest.fixture(scope="module")
def celery_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("celery"), DATABASE_URL=DATABASE_URL, REDIS_URL=REDIS_URL) as server:
        server.set_up()
        yield server


def test_import_and_search_run_through_celery(celery_server):
    with celery_server.client("teacher") as client, redis.Redis.from_url(REDIS_URL) as broker:
        broker.config_resetstat()
        batch = client.post("/api/imports", files={"files": ("copy.jps", jianpu("london-bridge"))}).json()
        assert client.finished(f"/api/imports/{batch['id']}")["report"][0]["added"] == 1

        best = client.search(hummed("london-bridge"))["matches"][0]

        assert (best["piece"]["slug"], best["duplicates"][0]["slug"]) == ("london-bridge", "copy")
        assert broker.info("commandstats")["cmdstat_lpush"]["calls"] >= 2
    assert not (celery_server.data / "mused.sqlite3").exists()


def test_fingering_runs_through_celery(celery_server):
    with celery_server.client("teacher") as client, redis.Redis.from_url(REDIS_URL) as broker:
        piece = client.post("/api/pieces", json={"jianpu": "B: Run\nD: D\nQ: 3 2 1 6, | 5, - - - ||"}).json()
        broker.config_resetstat()
        draft = client.post("/api/fingerings", json={"piece": piece["id"]}).json()
        url = f"/api/fingerings/{draft['id']}"
        change = {"version": draft["version"], "method": "bilstm", "locks": {"0.0.4": {"stroke": "da"}}}
        client.post(f"{url}/changes", json=change).raise_for_status()

        fingering = client.finished(url)["view"]["fingering"]

        tones = [note["tones"][0] for note in fingering["notes"]]
        assert (fingering["method"], tones[0]["stroke"], tones[-1]["stroke"]) == ("bilstm", "tuo", "da")
        assert [tone["string"] for tone in tones] == [9, 10, 11, 12, 13]
        assert broker.info("commandstats")["cmdstat_lpush"]["calls"] >= 2
        assert client.post(f"{url}/save", json={}).json()["version"] == 2


def test_the_shipped_dbn_tags_a_track_through_celery(celery_server):
    with celery_server.client("teacher") as client, redis.Redis.from_url(REDIS_URL) as broker:
        (genre,) = (each for each in client.get("/api/vocabularies").json() if each["ready_made"] == "genre")
        music = wav_bytes(played("flute", 0, seconds=10))
        broker.config_resetstat()
        declared = {"purpose": "recording", "name": "flute.wav", "size_bytes": len(music)}
        recording = client.put(f"/api/uploads/{uuid.uuid4()}", params=declared, content=music).json()["recording"]
        track = client.post("/api/tracks", json={"title": "Flute", "recording": recording["id"]}).json()
        assert client.finished(f"/api/tracks/{track['id']}")["job"]["state"] == "done"

        (suggestion,) = client.get(f"/api/tracks/{track['id']}/tags").json()["suggestions"]

        assert (suggestion["vocabulary"], suggestion["method"]) == (genre["id"], "dbn")
        names = {label["id"]: label["name"].lower() for label in genre["labels"]}
        here = Model.from_bytes(GENRES.read_bytes()).predict(describe(Features(played("flute", 0, seconds=10))))
        assert {names[guess["label"]]: guess["probability"] for guess in suggestion["guesses"]} == pytest.approx(
            {guess.label: guess.probability for guess in here.guesses}, abs=0.01
        )
        assert broker.info("commandstats")["cmdstat_lpush"]["calls"] >= 2
