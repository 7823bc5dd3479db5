"""Trains the network that hears chords, keys and the leading line."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from mused_engine.corpus.sources import Sources
from mused_engine.dance.harmony.hearing import CHORDS, KEYS, LEAD, NOTHING, network_inputs
from mused_engine.dance.harmony.training.examples import (
    UNKNOWN,
    Example,
    Recordings,
    labelled_examples,
    self_labelled_examples,
)
from mused_engine.networks.running import Network
from mused_engine.networks.training import FrameNetwork, Report, fit

WIDTH, DILATIONS = 48, (1, 2, 4, 8, 16, 32)
BATCH = 6
LABELLED, MORE_LABELLED, SELF_LABELLED = 10_000, 4_000, 2_500
FIRST_STEPS, SECOND_STEPS = 3000, 4200
SECOND_RATE = 2e-3
KEY_WEIGHT, LEAD_WEIGHT = 0.3, 0.5


def trained_weights(sources: Sources, *, report: Report) -> bytes:
    """First from labelled pieces, and then also from its own answers for real recordings."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    recordings = Recordings.read(sources)
    examples = list(islice(labelled_examples(sources, recordings, rng, pop_share=0.41), LABELLED))
    inputs = network_inputs(examples[0].strengths.astype(np.float32)).shape[-1]
    network = FrameNetwork(inputs, NOTHING.stop, width=WIDTH, dilations=DILATIONS)
    fit(network, lambda: batch_loss(network, examples, rng), steps=FIRST_STEPS, report=report)
    examples += islice(labelled_examples(sources, recordings, rng, pop_share=0.8), MORE_LABELLED)
    examples += islice(self_labelled_examples(recordings, Network.of(network.saved()), rng), SELF_LABELLED)
    fit(network, lambda: batch_loss(network, examples, rng), steps=SECOND_STEPS, rate=SECOND_RATE, report=report)
    return network.saved()


def batch_loss(network: FrameNetwork, examples: Sequence[Example], rng: np.random.Generator) -> torch.Tensor:
    batch = [examples[index] for index in rng.integers(len(examples), size=BATCH)]
    inputs = np.stack([network_inputs(example.strengths.astype(np.float32)) for example in batch])
    with torch.autocast("cpu"):
        outputs = network(torch.from_numpy(inputs))
    outputs = outputs.float().permute(0, 3, 1, 2)  # example, output, pitch class, frame
    no_chord, no_lead = outputs[:, NOTHING].mean(dim=2).chunk(2, dim=1)
    chords, lead, keys = (outputs[:, part].flatten(1, 2) for part in (CHORDS, LEAD, KEYS))
    return (
        _loss(torch.cat([chords, no_chord], dim=1), [example.chords for example in batch])
        + LEAD_WEIGHT * _loss(torch.cat([lead, no_lead], dim=1), [example.lead for example in batch])
        + KEY_WEIGHT * _loss(keys.mean(dim=-1), [example.key for example in batch])
    )


def _loss(log_odds: torch.Tensor, answers: Sequence[object]) -> torch.Tensor:
    return cross_entropy(log_odds, torch.from_numpy(np.array(answers)), ignore_index=UNKNOWN, reduction="none").mean()
