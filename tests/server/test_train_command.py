import pytest
from click.testing import CliRunner

from mused.cli.training import train


@pytest.mark.parametrize(("to", "written"), [(".", "emotion.safetensors"), ("new/mine", "new/mine")])
def test_trained_weights_are_kept_in_a_folder_that_exists_or_a_file_whose_folder_does_not(
    to, written, tmp_path, monkeypatch
):
    monkeypatch.setattr("mused_engine.classify.training.emotify.emotion_weights", lambda sources: b"weights")
    result = CliRunner().invoke(train, ["emotion", str(tmp_path), "--to", str(tmp_path / to)])
    assert (result.exit_code, (tmp_path / written).read_bytes()) == (0, b"weights")
