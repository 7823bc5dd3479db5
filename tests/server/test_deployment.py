"""Server mode's settings and its log, tried with no service running."""

import json
import logging
import subprocess
import sys

import pytest

from mused.logs import DiscreetFormatter
from mused.services import bucket, service_url
from tests.live_server import MUSED, environment, free_port

SECRET = "made-up-secret"


def test_check_deploy_is_clean_and_needs_no_database(tmp_path):
    school = {"MUSED_URL": "https://music.school.example", "DATABASE_URL": f"postgres:///school?host={tmp_path}"}
    command = [*MUSED, "django", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment(tmp_path, **school), capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "System check identified no issues (2 silenced).\n", "")


@pytest.mark.parametrize(
    ("url", "hsts_s"),
    [("https://music.school.example", 365 * 86400), ("https://school.example:8000", 0), ("http://school.example", 0)],
)
def test_hsts_is_sent_only_where_mused_has_the_name_to_itself(tmp_path, url, hsts_s):
    code = "from mused import settings; print(getattr(settings, 'SECURE_HSTS_SECONDS', 0))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment(tmp_path, MUSED_URL=url))
    assert json.loads(printed) == hsts_s


@pytest.mark.parametrize("url", [f"postgres://u:{SECRET}/1@db/name", f"redis://:{SECRET}#1@queue", f"u:{SECRET}@db"])
def test_malformed_url_is_named_but_not_quoted(monkeypatch, url):
    monkeypatch.setenv("SOME_URL", url)
    with pytest.raises(SystemExit, match="SOME_URL is not a URL") as refusal:
        service_url("SOME_URL")
    assert SECRET not in str(refusal.value)


def test_bucket_needs_keys_of_its_own(monkeypatch):
    monkeypatch.setenv("MUSED_S3_BUCKET", "school")
    monkeypatch.delenv("MUSED_S3_SECRET_KEY", raising=False)
    with pytest.raises(SystemExit, match="needs MUSED_S3_ACCESS_KEY and MUSED_S3_SECRET_KEY"):
        bucket()


def test_failures_of_the_queue_and_uncaught_errors_log_no_secret(tmp_path):
    code = """
from django.conf import settings
from mused.startup import load_django
load_django()
from apps.jobs.models import Job
from apps.jobs.signals import job_queued
job_queued.send_robust(Job, job=Job(lane="quick"))
raise RuntimeError(settings.REDIS_URL, settings.SECRET_KEY)
"""
    school = {"REDIS_URL": f"redis://:{SECRET}@127.0.0.1:{free_port()}", "MUSED_SECRET_KEY": "made-up-signing-key"}
    variables = environment(tmp_path, **school)
    log = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True).stderr
    assert ("Connection refused" in log, "RuntimeError: ('redis://[hidden]@" in log) == (True, True)
    assert "made-up" not in log


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("Forbidden: /link/a-b_C", "Forbidden: /link/[hidden]"),
        ("Internal Server Error: /api/join/ABCD2345/account", "Internal Server Error: /api/join/[hidden]/account"),
        ("cannot read " + repr(b"RIFF'\"" + bytes(4000)) + " at all", "cannot read [hidden] at all"),
        ("no box b'moov' in it", "no box b'moov' in it"),
        ("wrong: p/ss or p%2Fss", "wrong: [hidden] or [hidden]"),
        ('File "/srv/link/apps/api.py", line 1', 'File "/srv/link/apps/api.py", line 1'),
    ],
    ids=["link", "join code", "recording", "short bytes", "password", "traceback"],
)
def test_log_hides_what_is_private_and_no_more(said, logged):
    line = DiscreetFormatter(["p%2Fss", None]).format(logging.makeLogRecord({"msg": said, "name": "test"}))
    assert line.partition("test: ")[2] == logged
