"""Where first-run set-up takes torch from. pip is a mock throughout."""

import subprocess
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

import manage


@pytest.fixture
def pip(monkeypatch, tmp_path):
    mock = Mock(settings="", return_value=0)
    monkeypatch.setattr(manage, "VENV", tmp_path)
    monkeypatch.setattr(manage.venv, "create", Mock())
    monkeypatch.setattr(manage, "one_at_a_time", nullcontext)
    monkeypatch.setattr(manage.sys, "platform", "linux")
    monkeypatch.setattr(subprocess, "call", mock)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: Mock(stdout=mock.settings))
    return mock


def installed(pip):
    manage.install("app", manage.APP_SOURCES, "--editable", ".")
    return [call.args[0][-2:] for call in pip.call_args_list]


def test_linux_takes_the_cpu_build_first(pip):
    pip.settings = "global.timeout='60'\n"
    assert installed(pip) == [[manage.TORCH_CPU_INDEX, "torch==2.13.0"], ["--editable", "."]]


@pytest.mark.parametrize(
    "setting", ["global.index-url", ":env:.extra-index-url", "install.find-links", ":env:.no-index"]
)
def test_a_chosen_source_of_packages_is_obeyed(pip, setting):
    pip.settings = f"global.timeout='60'\n{setting}='1'\n"
    assert installed(pip) == [["--editable", "."]]


def test_other_systems_use_plain_pip(pip, monkeypatch):
    monkeypatch.setattr(manage.sys, "platform", "darwin")
    assert installed(pip) == [["--editable", "."]]


def test_set_up_goes_on_when_the_cpu_build_is_out_of_reach(pip, capsys):
    pip.side_effect = [1, 0]
    assert installed(pip)[-1] == ["--editable", "."]
    assert "out of reach" in capsys.readouterr().err
