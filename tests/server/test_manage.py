"""First-run set-up, with stand-ins for venv and pip."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import manage


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """What set-up has done, in a clone that starts empty."""
    done, venv = [], tmp_path / ".venv"

    def create(*_, **__):
        done.append("venv")
        shutil.rmtree(venv, ignore_errors=True)
        (venv / "bin").mkdir(parents=True)
        (venv / "bin" / "python").touch()
        (venv / "bin" / "pip").touch()

    def pip(*_, **__):
        time.sleep(0.2)
        done.append("pip")

    monkeypatch.setattr(manage, "ROOT", tmp_path)
    monkeypatch.setattr(manage, "VENV", venv)
    monkeypatch.setattr(manage, "PYTHON", venv / "bin" / "python")
    monkeypatch.setattr("venv.create", create)
    monkeypatch.setattr("subprocess.call", pip)
    return done


def install(_=None):
    manage.install("app", ["requirements.txt"])


def test_first_runs_at_once_install_once(steps):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(install, range(3)))
    assert steps == ["venv", "pip"]


def test_changed_source_runs_pip_again_and_a_lost_python_makes_a_new_venv(steps):
    install()
    (manage.ROOT / "requirements.txt").write_text("numpy")
    install()
    manage.PYTHON.unlink()
    install()
    assert steps == ["venv", "pip", "pip", "venv", "pip"]
