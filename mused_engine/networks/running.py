"""A residual stack of dilated convolutions in time. `training.FrameNetwork` is the same in torch."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load

from mused_engine.arrays import Singles

FRAMES_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Network:
    weights: dict[str, Singles]
    dilations: tuple[int, ...]

    @classmethod
    def of(cls, saved: bytes) -> "Network":
        arrays = load(saved)
        dilations = tuple(arrays.pop("dilations").tolist())
        return cls({name: array.astype(np.float32) for name, array in arrays.items()}, dilations)

    def __call__(self, inputs: Singles) -> Singles:
        """From (..., frames, inputs) to (..., frames, outputs). Leading axes, such as pitches, share the weights."""
        reach, pieces = sum(self.dilations), []
        for first in range(0, max(inputs.shape[-2], 1), FRAMES_AT_ONCE):
            lead = min(first, reach)
            outputs = self._run(inputs[..., first - lead : first + FRAMES_AT_ONCE + reach, :])
            pieces.append(outputs[..., lead : lead + FRAMES_AT_ONCE, :])
        return np.concatenate(pieces, axis=-2)

    def _run(self, inputs: Singles) -> Singles:
        state = self._linear("narrow", np.maximum(self._linear("stem", inputs), 0))
        for block, step in enumerate(self.dilations):
            before, now, after = np.split(self._linear(f"spread.{block}", _normalised(state)), 3, axis=-1)
            now[..., step:, :] += before[..., :-step, :]
            now[..., :-step, :] += after[..., step:, :]
            state += self._linear(f"mix.{block}", np.maximum(now, 0))
        return self._linear("head", _normalised(state))

    def _linear(self, name: str, inputs: Singles) -> Singles:
        weight = self.weights[f"{name}.weight"]
        outputs = inputs.reshape(-1, weight.shape[1]) @ weight.T + self.weights[f"{name}.bias"]
        return outputs.reshape(*inputs.shape[:-1], len(weight))


def _normalised(state: Singles) -> Singles:
    return np.asarray(state / np.sqrt(np.mean(np.square(state), axis=-1, keepdims=True) + np.float32(1e-5)))


@cache
def shipped(path: Path) -> Network:
    return Network.of(path.read_bytes())
