"""Trained weights, and the network run on them in numpy: importing torch takes far longer than fingering a piece."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from mused_engine.arrays import Floats, Singles
from mused_engine.errors import InputError
from mused_engine.fingering.chain import FEATURE_VALUES, UNLINKED, Chain
from mused_engine.fingering.hmm import Hmm
from mused_engine.fingering.result import Instrument

SHIPPED = Path(__file__).with_name("weights")
_SAY_AGAINST_COMFORT = 1 / 3
"""The network and comfort know much the same things, so their plain sum would be far too sure of itself."""

Tensors = dict[str, Singles]


@dataclass(frozen=True, eq=False)
class Trained:
    network: Tensors  # named as in the torch module
    hmm: Hmm

    def to_bytes(self) -> bytes:
        tensors = {**self.network, "hmm.transitions": self.hmm.transitions, "hmm.emissions": self.hmm.emissions}
        return save({name: np.ascontiguousarray(tensor, np.float32) for name, tensor in tensors.items()})

    def bilstm(self, chain: Chain) -> Floats:
        weights = self.run_network(chain)
        return weights if chain.comfort is None else chain.comfort + _SAY_AGAINST_COMFORT * weights

    def run_network(self, chain: Chain) -> Floats:
        tensors = self.network
        inputs = len(tensors["embedding.weight"]) // FEATURE_VALUES
        embedded = tensors["embedding.weight"][chain.features[:, :inputs] + FEATURE_VALUES * np.arange(inputs)].sum(1)
        states = np.hstack([self._lstm(embedded, "l0"), self._lstm(embedded[::-1], "l0_reverse")[::-1], embedded])
        scores = states @ tensors["output.weight"].T + tensors["output.bias"]
        transfers = tensors["transfers"][chain.links] * (chain.links != UNLINKED)[:, None, None]
        return np.asarray(scores[:, None] + transfers, np.float64)

    def _lstm(self, inputs: Singles, layer: str) -> Singles:
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        from_input, from_state, *biases = (self.network[f"lstm.{name}_{layer}"] for name in names)
        size = from_state.shape[1]
        states = np.empty((len(inputs), size), np.float32)
        state = cell = np.zeros(size, np.float32)
        for step, drive in enumerate(inputs @ from_input.T + sum(biases)):
            gates = drive + from_state @ state
            admit, keep, _, emit = (0.5 + 0.5 * np.tanh(0.5 * gates)).reshape(4, size)
            cell = keep * cell + admit * np.tanh(gates[2 * size : 3 * size])
            states[step] = state = emit * np.tanh(cell)
        return states


@cache
def shipped_weights(instrument: Instrument) -> bytes:
    return (SHIPPED / f"{instrument}.safetensors").read_bytes()


def version_of(weights: bytes) -> str:
    return hashlib.sha256(weights).hexdigest()[:12]


def read_weights(weights: bytes, instrument: Instrument) -> Trained:
    """Refuses weights that are not shaped like the shipped ones, as another instrument's are."""
    try:
        tensors = load(weights)
    except SafetensorError:
        tensors = {}
    if _shapes(tensors) != _shapes(load(shipped_weights(instrument))):
        message = "These weights are not a fingering model for this instrument and this version of MusEd."
        raise InputError("fingering_bad_weights", message)
    return Trained(tensors, Hmm(tensors.pop("hmm.transitions"), tensors.pop("hmm.emissions")))


def _shapes(tensors: Tensors) -> dict[str, tuple[int, ...]]:
    return {name: tensor.shape for name, tensor in tensors.items()}
