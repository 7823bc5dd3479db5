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
