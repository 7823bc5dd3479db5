"""Training a model from printed fingering: first on sequences sampled from HMMs, then on the real thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mused_engine.arrays import Ints
from mused_engine.fingering import piano, strokes
from mused_engine.fingering.chain import Chain, Model, decode
from mused_engine.fingering.hmm import Hmm, count_hmm
from mused_engine.fingering.trained import Trained
from mused_engine.fingering.training.network import Network, Windows, fit, seeded
from mused_engine.fingering.training.practice_tunes import taught_chains

_SAMPLES, _SAMPLE_STEPS = 500, 32
_RATE = 0.01
_PRINTED_COPIES = 20
"""How many taught strokes one printed stroke counts for in the guzheng's HMM."""


@dataclass(frozen=True)
class Recipe:
    """Each part can be left out, to measure what it adds."""

    width: int
    sampled_steps: int
    printed_steps: int
    inputs: int | None = None  # how many of a chain's features are used
    transfers: bool = True
    pruning: bool = True
    comfort: bool = True
    hmm_orders: tuple[int, ...] = (1, 2)

    def stripped(self, chains: Sequence[Chain]) -> Sequence[Chain]:
        chains = chains if self.comfort else [replace(chain, comfort=None) for chain in chains]
        return chains if self.pruning else [replace(c, forbidden=np.zeros_like(c.forbidden)) for c in chains]


PIANO = Recipe(width=48, sampled_steps=40, printed_steps=300)
GUZHENG = Recipe(width=24, sampled_steps=150, printed_steps=500)
_GUZHENG_PRINTED_SHARE = 1 / 8
"""Two hundred printed strokes would soon be learned by heart, so tunes fingered by the rules fill out each batch."""

Sampler = Callable[[Ints, Ints, np.random.Generator], Chain | None]


def train_piano(printed: Sequence[Chain], *, seed: int = 0, recipe: Recipe = PIANO) -> Trained:
    with seeded(seed) as rng:
        network = _pretrained(printed, piano.SYMBOL_COUNT, piano.sampled_chain, recipe, rng)
        fit(network, [(Windows(recipe.stripped(printed)), 1)], steps=recipe.printed_steps, rate=_RATE, rng=rng)
    return Trained(network.tensors(), count_hmm(printed, piano.SYMBOL_COUNT))


def train_guzheng(printed: Sequence[Chain], *, seed: int = 0, recipe: Recipe = GUZHENG) -> Trained:
    with seeded(seed) as rng:
        taught = taught_chains(_SAMPLES, rng)
        network = _pretrained(taught, strokes.SYMBOL_COUNT, strokes.sampled_chain, recipe, rng)
        sources = [(Windows(printed), _GUZHENG_PRINTED_SHARE), (Windows(taught), 1 - _GUZHENG_PRINTED_SHARE)]
        fit(network, sources, steps=recipe.printed_steps, rate=_RATE, rng=rng)
    return Trained(network.tensors(), count_hmm([*taught, *list(printed) * _PRINTED_COPIES], strokes.SYMBOL_COUNT))


def matches(chains: Sequence[Chain], model: Model) -> tuple[int, int]:
    """How many marks the model proposes when they are all hidden from it, and how many there are."""
    matched = marks = 0
    for chain in chains:
        labels, _ = decode(replace(chain, given=np.ones_like(chain.given)), model)
        matched += int((chain.given[np.arange(len(chain)), labels] & chain.marked).sum())
        marks += int(chain.marked.sum())
    return matched, marks


def sampled_chains(hmm: Hmm, sampler: Sampler, rng: np.random.Generator) -> list[Chain]:
    sequences = zip(*hmm.sample(_SAMPLES, _SAMPLE_STEPS, rng), strict=True)
    return [chain for symbols, labels in sequences if (chain := sampler(symbols, labels, rng))]


def _pretrained(
    source: Sequence[Chain], symbol_count: int, sampler: Sampler, recipe: Recipe, rng: np.random.Generator
) -> Network:
    inputs = recipe.inputs or source[0].features.shape[1]
    network = Network(inputs=inputs, labels=source[0].given.shape[1], width=recipe.width)
    network.transfers.requires_grad_(recipe.transfers)
    hmms = [count_hmm(source, symbol_count, order=order) for order in recipe.hmm_orders]
    if sampled := [chain for hmm in hmms for chain in sampled_chains(hmm, sampler, rng)]:
        fit(network, [(Windows(sampled), 1)], steps=recipe.sampled_steps, rate=_RATE, rng=rng)
    return network
