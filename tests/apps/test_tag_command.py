import json

import pytest
from click.testing import CliRunner

from apps.dance.vocabularies.ready_made import install_ready_made
from mused.cli import main
from mused_engine.audio.decode import Audio
from mused_engine.dance.sound import sound_of
from mused_engine.score.formats import read_jianpu_score, write_score
from tests.synth import wav_bytes

WALTZ = "D: D\nP: 3/4\nJ: 174\nQ: " + "1 3 5 | 6 5 3 | 2 3 2 | 1 - - |" * 2
SCORE = read_jianpu_score(WALTZ).score


@pytest.fixture
def tag(tmp_path, monkeypatch):
    """Runs the command on files, given as their names and bytes."""
    monkeypatch.setattr("mused.startup.prepare", install_ready_made)
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return CliRunner().invoke(main, ["tag", *files, *options], catch_exceptions=False)

    return run


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_score_gives_all_six_elements(tag):
    [found] = lines_of(tag({"圆舞曲.txt": WALTZ.encode("utf-16")}, "--json"))
    assert (found["file"], found["status"], found["key"]) == ("圆舞曲.txt", "ok", "D major")
    assert (found["tempo_bpm"], found["beats_per_bar"], len(found["beats_s"])) == (174, 3, 24)
    assert found["downbeats_s"] == found["beats_s"][::3]
    assert found["pentatonic"] == {"gong": 2, "mode": "gong"}
    assert found["melody"][0] == {"onset_s": 0, "offset_s": 0.345, "pitch": 62}
    assert found["chords"][0].keys() == found["sections"][0].keys() == {"start_s", "end_s", "label"}
    assert len(found["emotion"]) == 9
    assert found["tags"]["style"][0]["label"] == "Viennese waltz"
    assert sum(guess["probability"] for guess in found["tags"]["genre"]) == pytest.approx(1, abs=0.01)


def test_files_are_known_by_their_bytes_and_a_bad_one_stops_no_other(tag):
    whole = sound_of(SCORE)
    files = {"list.csv": b"a,b", "cut.mid": b"MThd", "empty.wav": b"", "midi.mp3": write_score(SCORE, ".mid")}
    done = tag(
        files | {"sound.mid": wav_bytes(whole), "brief.wav": wav_bytes(Audio(whole.samples[:30_000], whole.rate))},
        "--json",
    )
    *bad, midi, recording, brief = lines_of(done)
    assert done.exit_code == 1
    assert [line["error"]["code"] for line in bad] == ["not_sound_or_score", "midi_damaged", "audio_empty"]
    assert (midi["methods"]["melody"], recording["methods"]["melody"]) == ("score 1", "network 1")
    assert (brief["status"], brief["reason_code"], round(brief["melody"][0]["pitch"])) == (
        "unsure",
        "track_too_short",
        62,
    )


def test_the_table_names_what_a_teacher_looks_for(tag):
    shown = " ".join(tag({"waltz.jps": WALTZ.encode()}).stdout.split())
    assert "Tempo 174 beats a minute Metre in 3, 8 bars Key D major Pentatonic gong mode, gong on D" in shown
    assert "20 notes, D4 to B4" in shown
