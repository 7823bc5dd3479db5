import json

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.dance.models import Vocabulary
from apps.dance.vocabularies.ready_made import install_ready_made
from apps.dance.vocabularies.tagging import tags_for
from mused.cli import main
from mused.cli.tag_index import read_index
from mused_engine.audio.features import Features
from mused_engine.errors import InputError
from tests.sounds import played
from tests.synth import wav_bytes

FILES = [(kind, f"{kind}{seed}.wav", seed) for kind in ("flute", "bass") for seed in range(3)]
ROWS = "".join(f"clips/{file},{kind}\n" for kind, file, _ in FILES)


@pytest.fixture
def train(tmp_path, monkeypatch):
    """Runs the command on an index with this text, and gives its exit status and its result."""
    monkeypatch.setattr("mused.startup.prepare", install_ready_made)
    (tmp_path / "clips").mkdir()
    for kind, file, seed in FILES:
        (tmp_path / "clips" / file).write_bytes(wav_bytes(played(kind, seed, seconds=2)))

    def run(index, *options, name="sounds", encoding="utf-8"):
        (tmp_path / "index.csv").write_bytes(index.encode(encoding))
        arguments = ["train", "tags", str(tmp_path / "index.csv"), "--name", name, "--method", "linear", "--json"]
        done = CliRunner().invoke(main, [*arguments, *options], catch_exceptions=False)
        return done.exit_code, json.loads(done.stdout)

    return run


def best(kind):
    return {name: guesses[0][0] for name, guesses in tags_for(Features(played(kind, 7))).items() if name != "genre"}


def test_an_index_as_a_spreadsheet_saves_it_trains_a_vocabulary(train):
    names = {"flute": "笛子", "bass": "低音"}
    rows = [f"{names[kind]};clips\\{file};演奏者{seed}" for kind, file, seed in FILES]
    index = "\r\n".join(["乐器录音一览;;", "", " Kind ;File Name;GROUP", *rows[:2], ";;", *rows[2:]])

    status, result = train(index, "--column", "kind", name="instrument", encoding="gbk")

    assert (status, result["status"], result["warnings"]) == (0, "ok", [])
    assert (result["tracks"], result["groups"], result["method"], result["accuracy"]) == (6, 3, "linear", 1)
    assert best("flute") == {"instrument": "笛子"}
    assert Vocabulary.objects.get(name="Instrument").labels.count() == 13  # 笛子 was there, as Dizi


def test_a_row_that_cannot_be_used_is_named_and_costs_nothing_else(train, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a recording.")

    status, result = train(f"file,label\ngone.wav,bass\n{ROWS}notes.txt,bass\nclips/bass0.wav,Flute\nx.wav,\n")

    assert (status, result["tracks"], result["labels"]) == (0, 6, ["bass", "flute"])
    assert [(each["params"]["row"], each["code"]) for each in result["warnings"]] == [
        (2, "file_not_found"),
        (9, "audio_unreadable"),
        (10, "index_file_repeated"),
        (11, "index_row_incomplete"),
    ]


def test_a_second_run_decodes_nothing_and_replaces_the_model_only_if_it_succeeds(train, monkeypatch):
    train(f"file,label\n{ROWS}")
    monkeypatch.delattr("apps.dance.vocabularies.descriptions.decode")

    status, result = train(f"file,label\n{ROWS.replace('bass1', 'gone')}")
    assert (status, result["error"]["code"], best("bass")) == (1, "tags_too_few_tracks", {"sounds": "bass"})
    assert "Row 6 (clips/gone.wav)" in result["error"]["message"]

    train(f"file,label\n{ROWS.replace(',bass', ',low')}", name="Sounds")
    assert best("bass") == {"Sounds": "low"}


@pytest.mark.parametrize(
    ("index", "code"),
    [
        (ROWS, "index_no_header"),
        (f"file,genre\n{ROWS}", "index_no_label_column"),
        (f"file,label,Label\n{ROWS}", "index_column_repeated"),
        (f"file,label\na.wav,{'x' * 61}", "index_label_too_long"),
    ],
)
def test_an_unclear_index_is_refused_with_its_cause(tmp_path, index, code):
    (tmp_path / "index.csv").write_text(index)
    with pytest.raises(InputError) as refused:
        read_index(tmp_path / "index.csv", column="label")
    assert refused.value.notice.code == code


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.lists(st.tuples(*[st.text("bc7筝", min_size=1, max_size=5)] * 3), min_size=1), st.sampled_from(",;\t"))
def test_any_rows_are_read_as_written(tmp_path, rows, separator):
    lines = [separator.join(row) for row in [("file", "label", "group"), *rows]]
    (tmp_path / "index.csv").write_text("\n".join(lines), encoding="utf-8-sig")
    entries, notices = read_index(tmp_path / "index.csv", column="label")
    assert ([(entry.file, entry.label, entry.group) for entry in entries], notices) == (rows, [])
