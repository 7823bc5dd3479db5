import json

import numpy as np
import pytest
from click.testing import CliRunner

from mused.cli import main
from mused_engine.score.formats import read_jianpu_score, write_score
from mused_engine.singing.rhythm.synthetic import Room, perform_in
from tests.synth import wav_bytes

DRUM = read_jianpu_score("P: 2/4\nJ: 120\nQ: X X/ X/ | 0 X | X/ X/ X ||").score


@pytest.mark.parametrize("name", ["drum.jps", "drum.musicxml", "drum.mid"])
def test_a_score_of_drum_strokes_is_judged_from_claps(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(write_score(DRUM, name[4:]))
    claps = perform_in(Room(), 1 + 0.6 * np.array([0, 1, 1.5, 4, 4.5, 5]), rng=np.random.default_rng(0))
    (tmp_path / "take.wav").write_bytes(wav_bytes(claps))
    command = ["assess", name, "take.wav", "--as", "rhythm"]

    result = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)

    assert (result["status"], result["score"], result["extra_notes"]) == ("ok", 79.4, 0)
    assert [note["onset_beats"] for note in result["notes"] if note["verdict"] == "missed"] == [3]
    assert {note["cents"] for note in result["notes"]} == {None}
    assert "79 out of 100" in CliRunner().invoke(main, command).stdout
