"""Named arrays as safetensors, which hold no code."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

Arrays = dict[str, NDArray[Any]]
Header = TypeVar("Header")
WEIGHTS = Path(__file__).with_name("weights")


def packed(arrays: Arrays, header: object = None) -> bytes:
    """`header` is anything that JSON can hold."""
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    return save({**contiguous, "header": np.frombuffer(msgspec.json.encode(header), np.uint8)})


def unpacked(saved: bytes, kind: type[Header]) -> tuple[Arrays, Header]:
    arrays = load(saved)
    return arrays, msgspec.json.decode(arrays.pop("header").tobytes(), type=kind)


@cache
def shipped_arrays(path: Path) -> Arrays:
    return unpacked(path.read_bytes(), object)[0]


def standardiser(rows: NDArray[Any]) -> Arrays:
    """A column that hardly varies among these rows is not blown up, since it may vary in others."""
    spread = rows.std(axis=0)
    return {"centre": rows.mean(axis=0), "spread": np.maximum(spread, 0.02 * spread.mean() + 1e-6)}


def standardised(rows: NDArray[Any], weights: Arrays) -> NDArray[np.float32]:
    """Clipped, so that one odd value cannot decide."""
    return np.asarray(np.clip((rows - weights["centre"]) / weights["spread"], -4, 4), np.float32)
