"""An optional pretrained audio encoder. Only `fetch_encoder` uses the network, and no model's own code is ever run."""

import hashlib
import shutil
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.classify.results import EncoderCard
from mused_engine.errors import InputError

FILES = ("config.json", "preprocessor_config.json", "model.safetensors")
CARD = "encoder.json"
KINDS = ("whisper", "wav2vec2", "hubert", "wavlm")
WINDOW_S, WINDOWS = 5, 4
"""A track is heard through this many windows at most, spread over it."""
WHISPER_POSITIONS_PER_S = 50


@dataclass(frozen=True, eq=False)
class Encoder:
    card: EncoderCard
    extractor: Any
    network: Any

    def embed(self, audio: Audio) -> Singles:
        """The mean and the deviation over time of every layer."""
        import torch

        size = WINDOW_S * RATE
        samples = np.trim_zeros(audio.samples) if audio.samples.any() else audio.samples
        samples = np.resize(samples, max(len(samples), size)) / (2 * np.abs(samples).max() + 1e-9)
        count = min(round(len(samples) / size), WINDOWS)
        starts = (np.arange(count) + 0.5) / count * (len(samples) - size)
        windows = [samples[start : start + size] for start in starts.astype(int)]
        inputs = self.extractor(windows, sampling_rate=RATE, max_length=size, return_tensors="pt")
        with torch.inference_mode():
            layers = self.network(inputs[self.extractor.model_input_names[0]], output_hidden_states=True).hidden_states
            states = torch.cat(layers, dim=-1).flatten(end_dim=1)
            return np.asarray(torch.cat([states.mean(dim=0), states.std(dim=0)]), np.float32)


def fetch_encoder(source: str | Path, folder: Path) -> EncoderCard:
    """Copy a model from the hub (a str, such as "openai/whisper-tiny") or from a folder (a Path) into `folder`.

    `folder` then holds all that `load_encoder` needs. Raises InputError, and leaves it as it was, for a model that
    cannot be had or used.
    """
    name = source.resolve().name if isinstance(source, Path) else source.strip()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged, digest = Path(scratch), hashlib.sha256()
        for file in FILES:
            if isinstance(source, Path):
                _copy(source, file, staged)
            else:
                _download(name, file, staged)
            with (staged / file).open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        card = EncoderCard(name, digest.hexdigest()[:16])
        _opened(staged, card)
        (staged / CARD).write_bytes(msgspec.json.encode(card))
        folder.mkdir(exist_ok=True)
        for file in (*FILES, CARD):
            (staged / file).replace(folder / file)
    return card


def load_encoder(folder: Path) -> Encoder:
    """From a folder that `fetch_encoder` filled. The first call takes seconds; the encoder then stays in memory."""
    return _remembered(folder, msgspec.json.decode((folder / CARD).read_bytes(), type=EncoderCard))


def _copy(source: Path, file: str, staged: Path) -> None:
    if not (source / file).is_file():
        raise _missing(str(source), file)
    shutil.copyfile(source / file, staged / file)


def _download(name: str, file: str, staged: Path) -> None:
    from huggingface_hub import errors, hf_hub_download

    try:
        hf_hub_download(name, file, local_dir=staged)
    except errors.RemoteEntryNotFoundError as error:
        raise _missing(name, file) from error
    except (errors.HFValidationError, errors.HfHubHTTPError, errors.LocalEntryNotFoundError) as error:
        raise InputError(
            "encoder_unreachable",
            f"“{name}” could not be fetched from the model hub. Check its name and the connection, or use a folder.",
            name=name,
        ) from error


def _missing(name: str, file: str) -> InputError:
    return InputError("encoder_file_missing", f"“{name}” has no {file}, which an encoder needs.", name=name, file=file)


def _opened(folder: Path, card: EncoderCard) -> Encoder:
    import torch
    from safetensors import SafetensorError
    from transformers import AutoConfig, AutoFeatureExtractor, AutoModel
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    unusable = InputError(
        "encoder_unusable",
        f"“{card.name}” is damaged, or is not a Whisper, wav2vec 2.0, HuBERT or WavLM model.",
        name=card.name,
    )
    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        config = AutoConfig.from_pretrained(folder, **options)
        if config.model_type not in KINDS:
            raise unusable
        extractor = AutoFeatureExtractor.from_pretrained(folder, **options)
        network, loading = AutoModel.from_pretrained(
            folder, use_safetensors=True, dtype=torch.float32, output_loading_info=True, **options
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise unusable from error
    # Missing weights would be filled with random ones. A tuned model may lack the one that only pretraining uses.
    if extractor.sampling_rate != RATE or set(loading["missing_keys"]) - {"masked_spec_embed"}:
        raise unusable
    if config.model_type == "whisper":
        # Whisper pads everything to 30 s. Cut to one window, it takes a sixth of the time.
        network = network.encoder
        network.config.max_source_positions = positions = WINDOW_S * WHISPER_POSITIONS_PER_S
        kept = network.embed_positions.weight[:positions]
        network.embed_positions = torch.nn.Embedding(positions, config.d_model, _weight=kept)
    return Encoder(card, extractor, network.eval())


_remembered = lru_cache(maxsize=1)(_opened)
