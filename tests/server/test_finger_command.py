import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mused.cli import main
from mused_engine.fingering.trained import read_weights


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tune.jps").write_text("D: D\nP: 2/4\nQ: |: 5,/ 5/ 4&yaozhi :|", encoding="utf-8")
    Path("low.jps").write_text("D: D\nP: 2/4\nQ: 1 1,,, |", encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(main, arguments)


def test_each_score_gets_a_line_with_its_notes_as_played(run):
    done = run("finger", "tune.jps", "low.jps", "missing.jps", "--instrument", "guzheng", "--json")

    tune, low, missing = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, tune["status"], tune["method"], missing["status"]) == (1, "ok", "bilstm", "error")
    fields = ("onset_beats", "pitch", "hand", "finger", "string", "stroke")
    assert [[note[field] for field in fields] for note in tune["notes"][3:]] == [
        [2, 57, "right", 3, 13, "gou"],
        [2.5, 69, "right", 1, 8, "tuo"],
        [3, 67, "right", 1, 9, "yaozhi"],
    ]
    assert (low["status"], low["reason_code"], low["notes"][1]["finger"]) == ("unsure", "note_below_guzheng", None)


def test_the_fingered_score_can_be_written(run):
    done = run("finger", "tune.jps", "--instrument", "guzheng", "--key", "1=G", "--to", "out.jps")
    assert "1=G, fingered by bilstm" in done.stdout
    assert "5,/&gou 5/&tuo" in Path("out.jps").read_text(encoding="utf-8")


def test_an_argument_in_a_foreign_encoding_can_be_quoted_in_its_error(run):
    done = run("finger", "tune.jps", "--instrument", "guzheng", "--key", "\udcff", "--json")
    assert json.loads(done.stdout)["error"]["code"] == "unknown_tuning"


def test_a_destination_that_cannot_exist_gets_an_error_line(run):
    done = run("finger", "tune.jps", "--instrument", "guzheng", "--to", "x" * 300 + ".jps", "--json")
    assert (done.exit_code, json.loads(done.stdout)["status"]) == (1, "error")


def test_training_writes_weights_that_can_be_used(run):
    Path("data/guzheng_fingering").mkdir(parents=True)
    table = "bar,metre,onset_beats,dur_beats,midi,stroke\n1,2/4,0,1/2,57,gou\n1,2/4,1/2,3/2,69,tuo\n"
    Path("data/guzheng_fingering/tune.csv").write_text(table)

    done = run("train", "fingering", "data", "--to", "weights")

    assert read_weights(Path("weights/guzheng.safetensors").read_bytes(), "guzheng")
    assert done.exit_code == 1
    assert "no fingered tables in data/piano_fingering" in done.stderr.replace("\\", "/")


def test_a_piano_takes_no_tuning(run):
    done = run("finger", "tune.jps", "--instrument", "piano", "--key", "G")
    assert (done.exit_code, "guzheng's tuning" in done.stderr) == (2, True)
