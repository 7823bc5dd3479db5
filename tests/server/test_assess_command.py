import json

import pytest
from click.testing import CliRunner

from mused.cli import main
from mused_engine.guzheng.synthetic import play
from mused_engine.score.formats import read_jianpu_score, write_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from tests.engine.singing.takes import joined, tune
from tests.synth import wav_bytes
from tests.tunes import jianpu


@pytest.fixture
def assess(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "song.jps").write_text(jianpu("happy-birthday"), encoding="utf-8")
    (tmp_path / "take.wav").write_bytes(wav_bytes(sing(tune(), wrong={3: 2})))
    (tmp_path / "silent.wav").write_bytes(wav_bytes(joined(2)))
    return lambda *arguments: CliRunner().invoke(main, ["assess", *arguments, "--as", "voice"])


def test_each_recording_gets_a_line_in_order(assess):
    done = assess("song.jps", "take.wav", "silent.wav", "missing.wav", "--json")

    take, silent, missing = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, take["status"], take["extra_notes"], take["indicators"]["pitch"]) == (1, "ok", 0, 0.96)
    assert take["notes"][3].keys() >= {"onset_beats", "pitch", "verdict", "heard_s", "cents", "timing_ms", "techniques"}
    assert (take["notes"][3]["verdict"], take["notes"][3]["cents"]) == ("wrong_pitch", pytest.approx(200, abs=30))
    assert (silent["status"], silent["score"], len(silent["notes"])) == ("unsure", None, 25)
    assert "silent" in silent["reason"]
    assert missing["error"]["code"] == "file_not_found"


def test_the_table_shows_the_score_and_the_notes(assess):
    done = assess("song.jps", "take.wav", "silent.wav")

    assert done.exit_code == 0
    assert all(text in done.stdout for text in ("out of 100", "Bars to practise: 2", "wrong pitch", "Could not assess"))


def test_an_unknown_part_is_an_error_for_every_recording(assess):
    done = assess("song.jps", "take.wav", "silent.wav", "--part", "Tuba", "--json")

    assert [json.loads(line)["error"]["code"] for line in done.stdout.splitlines()] == ["part_unknown"] * 2


def test_the_guzhengs_key_is_its_tuning_and_transposes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    music = "D: D\nQ: 1 2 3 4 | 5 6 5 4 |"
    (tmp_path / "piece.jps").write_text(music, encoding="utf-8")
    (tmp_path / "take.wav").write_bytes(wav_bytes(play(passage_of(read_jianpu_score(music).score), wrong={3: -1})))

    def assessed(key):
        command = ["assess", "piece.jps", "take.wav", "--as", "guzheng", "--key", key, "--json"]
        return json.loads(CliRunner().invoke(main, command).stdout)

    in_d, in_g = assessed("D"), assessed("1=G")
    assert [(take["indicators"]["pitch"], take["indicators"]["pressing"]) for take in (in_d, in_g)] == [
        (0.875, 0.5),
        (0.875, 1),
    ]
    assert assessed("H")["error"]["code"] == "unknown_tuning"


def test_both_hands_of_a_two_track_guzheng_file_are_judged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    score = read_jianpu_score("D: D\nQ1: 1' 2' 3' 5' | 6' 5' 3' 2' |\nQ2: 1, - 5, - | 6, - 5, - |").score
    (tmp_path / "piece.mid").write_bytes(write_score(score, ".mid"))
    (tmp_path / "take.wav").write_bytes(wav_bytes(play(passage_of(score, other_hand=1))))

    done = CliRunner().invoke(main, ["assess", "piece.mid", "take.wav", "--as", "guzheng", "--json"])

    assert [note["verdict"] for note in json.loads(done.stdout)["notes"]] == ["correct"] * 12
