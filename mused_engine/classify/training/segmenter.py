"""Trains the segmenter's HMMs, and the network that weighs them."""

from collections.abc import Iterable

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Ints, Singles
from mused_engine.classify import predictor
from mused_engine.classify.moments import Moments
from mused_engine.classify.results import SOUND_CLASSES
from mused_engine.classify.saving import Arrays, packed
from mused_engine.classify.segmenting import likelihoods_of, scorer_inputs
from mused_engine.networks.training import FrameNetwork, Report, fit

STATES, PREDICTOR_FRAMES, RUN_MOMENTS = 12, 400_000, 10
WIDTH, DILATIONS = 48, (1, 2, 4, 8, 1, 2, 4, 12)
BATCH, CROP_MOMENTS, STEPS = 32, 128, 2200

Lesson = tuple[Moments, Ints]
"""With the place in SOUND_CLASSES of each moment."""


def trained_weights(heard: Iterable[Lesson], *, steps: int = STEPS, report: Report) -> tuple[bytes, bytes]:
    """The predictors and the scorer, from lessons that are all equally long."""
    lessons, rng = list(heard), np.random.default_rng(0)
    predictors = _predictors(lessons, rng)
    inputs = np.stack([scorer_inputs(moments, likelihoods_of(moments, predictors)) for moments, _ in lessons])
    return packed(predictors), _scorer(inputs, np.stack([labels for _, labels in lessons]), steps, rng, report)


def _predictors(lessons: list[Lesson], rng: np.random.Generator) -> Arrays:
    runs = np.concatenate([moments.cepstra for moments, _ in lessons])
    labels = np.concatenate([labels for _, labels in lessons]).reshape(-1, RUN_MOMENTS)
    runs = runs.reshape(len(labels), -1, runs.shape[-1])
    classes = np.arange(len(SOUND_CLASSES))
    examples = [runs[(labels == label).all(axis=1)] for label in classes]
    return predictor.fit(examples, classes, rng, states=STATES, max_frames=PREDICTOR_FRAMES)


def _scorer(inputs: Singles, labels: Ints, steps: int, rng: np.random.Generator, report: Report) -> bytes:
    torch.manual_seed(0)
    network = FrameNetwork(inputs.shape[-1], len(SOUND_CLASSES), width=WIDTH, dilations=DILATIONS, dropout=0.1)
    crops = sliding_window_view(inputs, CROP_MOMENTS, axis=1)
    answers = sliding_window_view(labels, CROP_MOMENTS, axis=1)

    def next_loss() -> torch.Tensor:
        chosen = rng.integers(len(crops), size=BATCH), rng.integers(crops.shape[1], size=BATCH)
        # An offset that lasts the whole crop stands for one more microphone.
        heard = crops[chosen].transpose(0, 2, 1) + 0.15 * rng.standard_normal((BATCH, 1, inputs.shape[-1]), np.float32)
        with torch.autocast("cpu"):
            outputs = network(torch.from_numpy(np.ascontiguousarray(heard)))
        wanted = torch.from_numpy(answers[chosen]).flatten()
        return torch.nn.functional.cross_entropy(outputs.float().flatten(end_dim=1), wanted, label_smoothing=0.02)

    fit(network, next_loss, steps=steps, report=report)
    return network.saved()
