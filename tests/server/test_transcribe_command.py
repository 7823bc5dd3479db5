import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from mused.cli import main
from mused_engine.audio.decode import Audio
from mused_engine.score.formats import read_score
from mused_engine.score.playing import perform
from mused_engine.singing.synthetic import synthesise_voice
from tests.synth import wav_bytes

PITCHES = [60, 62, 64, 65, 67, 64, 62, 60]


@pytest.fixture(autouse=True)
def recordings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    voice = synthesise_voice(0.3 + 0.6 * np.arange(8), np.full(8, 0.5), np.array(PITCHES), seconds=5.5, rng=rng)
    Path("hum.wav").write_bytes(wav_bytes(voice))
    Path("hiss.wav").write_bytes(wav_bytes(Audio(rng.normal(0, 0.1, 32000), 16000)))


def run(*arguments):
    return CliRunner().invoke(main, ["transcribe", *arguments], catch_exceptions=False)


def test_each_file_gets_its_own_answer():
    result = run("hum.wav", "missing.wav", "hiss.wav", "--json")

    hum, missing, hiss = map(json.loads, result.stdout.splitlines())
    assert (hum["status"], hum["method"], hum["duration_s"]) == ("ok", "neural", 5.5)
    assert [round(note["pitch"]) for note in hum["notes"]] == PITCHES
    assert (missing["error"]["code"], result.exit_code) == ("file_not_found", 1)
    assert (hiss["status"], hiss["reason_code"], hiss["notes"]) == ("unsure", "sung_nothing", [])


def test_people_get_a_table_and_jianpu():
    output = run("hum.wav", "--method", "cepstral").stdout

    assert "G4" in output
    assert "1 2 3 4 | 5 3 2 1 ||" in output


@pytest.mark.parametrize("name", ["hum.mid", "hum.musicxml", "hum.jps"])
def test_the_tune_is_written_in_the_format_that_the_suffix_names(name):
    run("hum.wav", "--to", name)

    assert [note.pitch for note in perform(read_score(Path(name).read_bytes(), name).score).parts[0]] == PITCHES


def test_nothing_is_written_when_nothing_was_sung():
    assert json.loads(run("hiss.wav", "--to", "hiss.mid", "--json").stdout)["error"]["code"] == "transcription_empty"
    assert not Path("hiss.mid").exists()


def test_silence_is_unsure():
    Path("silent.wav").write_bytes(wav_bytes(Audio(np.zeros(16000), 16000)))
    for method in ("neural", "cepstral"):
        silent = json.loads(run("silent.wav", "--method", method, "--json").stdout)
        assert (silent["status"], silent["reason_code"], silent["notes"]) == ("unsure", "sung_nothing", [])
