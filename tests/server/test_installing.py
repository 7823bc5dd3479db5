"""The wheel and a git URL, each installed outside the checkout. Minutes long, so it runs only when asked for."""

import json
import os
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.live_server import ROOT, environment
from tests.tunes import hummed

pytestmark = pytest.mark.skipif(not os.environ.get("MUSED_TEST_INSTALLING"), reason="set MUSED_TEST_INSTALLING=1")


def test_wheel_and_git_url_each_run_a_search(tmp_path):
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT])
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "mused/web/index.html" in archive.namelist()
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    (tmp_path / "hum.wav").write_bytes(hummed("brother-john"))

    for number, source in enumerate([wheel, f"git+{ROOT.as_uri()}"]):
        subprocess.check_call([scripts / "pip", "install", "-q", "--no-compile", source])
        variables = environment(tmp_path / f"data-{number}", PYTHONPATH="")
        printed = subprocess.check_output(
            [scripts / "mused", "search", "hum.wav", "--json"], cwd=tmp_path, env=variables
        )
        assert json.loads(printed)["matches"][0]["id"] == "brother-john"
        assert list((tmp_path / "venv").rglob("mused/web/index.html"))
        subprocess.check_call([scripts / "pip", "uninstall", "-q", "-y", "mused"])
