"""PostgreSQL, Redis and real Celery workers. `.ci/run` starts the services and names them."""

import os

import pytest
import redis

from tests.live_server import serving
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
