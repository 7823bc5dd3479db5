import json
import shutil

import numpy as np
import pytest

from mused_engine.classify.encoder import fetch_encoder, load_encoder
from mused_engine.classify.learning import train
from mused_engine.errors import InputError
from tests.engine.classify.sounds import described, sound

SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
CONVOLUTIONS = {"conv_dim": [4], "conv_stride": [800], "conv_kernel": [800], "num_conv_pos_embedding_groups": 1}
TINY = {
    "whisper": (
        "WhisperFeatureExtractor",
        {"d_model": 8, "encoder_layers": 1, "decoder_layers": 1}
        | {"encoder_attention_heads": 1, "decoder_attention_heads": 1},
    ),
    "wav2vec2": ("Wav2Vec2FeatureExtractor", SIZES | CONVOLUTIONS),
    "hubert": ("Wav2Vec2FeatureExtractor", SIZES | CONVOLUTIONS),
    "wavlm": ("Wav2Vec2FeatureExtractor", SIZES | CONVOLUTIONS),
}


def save_tiny_model(kind, folder):
    import transformers

    extractor, sizes = TINY[kind]
    transformers.set_seed(0)
    transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **sizes)).save_pretrained(folder)
    getattr(transformers, extractor)().save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def whisper(tmp_path_factory):
    return save_tiny_model("whisper", tmp_path_factory.mktemp("whisper"))


@pytest.mark.parametrize("kind", TINY)
def test_fetched_encoder_works_without_its_source_at_any_length(kind, tmp_path):
    card = fetch_encoder(save_tiny_model(kind, tmp_path / "mine"), tmp_path / "encoder")
    shutil.rmtree(tmp_path / "mine")
    encoder = load_encoder(tmp_path / "encoder")
    embeddings = [encoder.embed(sound("tone", seconds=seconds)) for seconds in (0.01, 30)]
    assert (encoder.card, card.name) == (card, "mine")
    assert np.isfinite(embeddings).sum(axis=1).tolist() == [32, 32]


def test_model_that_learnt_with_an_encoder_refuses_a_track_heard_without_it(whisper, tmp_path):
    card = fetch_encoder(whisper, tmp_path / "encoder")
    encoder, labels = load_encoder(tmp_path / "encoder"), ["hiss", "tone"] * 3
    tracks = [described(kind, seed, encoder=encoder) for seed, kind in enumerate(labels)]
    trained = train(tracks, labels, [""] * 6, method="linear")
    assert trained.report.encoder == card.id
    assert trained.models["linear"].predict(described("tone", 9, encoder=encoder)).guesses[0].label == "tone"
    with pytest.raises(InputError, match="Train it again"):
        trained.models["linear"].predict(described("tone"))

    mixed = train([described("hiss"), *tracks[1:]], labels, [""] * 6, method="linear")
    assert mixed.report.encoder is None
    assert mixed.models["linear"].predict(tracks[1]).guesses[0].label == "tone"


@pytest.mark.parametrize(
    ("file", "content", "code"),
    [
        ("model.safetensors", None, "encoder_file_missing"),
        ("model.safetensors", "cut off", "encoder_unusable"),
        ("model.safetensors", "\x02\0\0\0\0\0\0\0{}", "encoder_unusable"),
        ("config.json", "[", "encoder_unusable"),
        ("config.json", json.dumps({"model_type": "bert"}), "encoder_unusable"),
        ("config.json", json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Own"}}), "encoder_unusable"),
        ("preprocessor_config.json", json.dumps({"sampling_rate": 22050, "n_fft": 1024}), "encoder_unusable"),
    ],
)
def test_faulty_model_is_refused_and_leaves_the_old_one(whisper, tmp_path, file, content, code):
    card = fetch_encoder(whisper, tmp_path / "encoder")
    faulty = shutil.copytree(whisper, tmp_path / "faulty")
    (faulty / file).unlink()
    if content:
        (faulty / file).write_text(content)
    with pytest.raises(InputError) as refusal:
        fetch_encoder(faulty, tmp_path / "encoder")
    assert refusal.value.notice.code == code
    assert load_encoder(tmp_path / "encoder").card == card


def test_name_that_the_hub_cannot_have_is_refused(tmp_path):
    with pytest.raises(InputError, match="Check its name"):
        fetch_encoder("not a/model's/name", tmp_path / "encoder")
