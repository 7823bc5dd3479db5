"""A real Celery worker with its broker in memory, so that it is tested where there is no Redis."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.live_server import environment, wait_until

WORKER = """
from mused.startup import prepare
prepare()  # Adding the starter library queues a refresh of the index.
print(flush=True)
from mused.cli import main
main(["worker", "slow"])
"""


@pytest.mark.skipif(os.name != "posix", reason="stops the worker with a signal")
def test_worker_runs_an_announced_job_and_signs_off_when_stopped(tmp_path):
    variables = environment(tmp_path, REDIS_URL="memory://")
    with subprocess.Popen([sys.executable, "-c", WORKER], env=variables, stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        with closing(sqlite3.connect(tmp_path / "mused.sqlite3")) as database:

            def rows(sql):
                return database.execute(sql).fetchall()

            try:
                wait_until(lambda: worker.poll() or rows("SELECT state FROM jobs_job") == [("done",)])
                assert rows("SELECT lane FROM jobs_worker") == [("slow",)]
            finally:
                worker.terminate()
            assert (worker.wait(), rows("SELECT lane FROM jobs_worker")) == (0, [])
