"""Everything that search has learnt. `mused train search` rebuilds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from safetensors.numpy import load

from mused_engine.arrays import Singles
from mused_engine.networks.running import Network

FILES = tuple(Path(__file__).with_name("weights") / f"{name}.safetensors" for name in ("voice", "judge", "confidence"))


@dataclass(frozen=True, eq=False)
class Model:
    voice: Network
    judge: Network
    confidence: Singles

    @classmethod
    def of(cls, contents: Sequence[bytes]) -> "Model":
        """From the contents of FILES."""
        voice, judge, confidence = contents
        return cls(Network.of(voice), Network.of(judge), load(confidence)["weights"])


@cache
def shipped_model() -> Model:
    return Model.of([path.read_bytes() for path in FILES])
