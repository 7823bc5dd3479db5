"""The last commit, installed outside the checkout. A minute long, so it runs only when asked for."""

import json
import os
import subprocess
import sys
import venv

import pytest

from tests.live_server import ROOT, environment
from tests.tunes import hummed

pytestmark = pytest.mark.skipif(not os.environ.get("MUSED_TEST_INSTALLING"), reason="set MUSED_TEST_INSTALLING=1")


def test_wheel_built_from_the_git_url_runs_a_search(tmp_path):
    """`pip install git+URL` builds this very wheel and installs it."""
    source = f"git+{ROOT.as_uri()}"
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source])
    [wheel] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.check_call([scripts / "pip", "install", "-q", "--no-compile", wheel])
    (tmp_path / "hum.wav").write_bytes(hummed("brother-john"))

    variables = environment(tmp_path / "data", PYTHONPATH="")
    printed = subprocess.check_output([scripts / "mused", "search", "hum.wav", "--json"], cwd=tmp_path, env=variables)

    assert json.loads(printed)["matches"][0]["id"] == "brother-john"
    assert list((tmp_path / "venv").rglob("mused/web/index.html"))
