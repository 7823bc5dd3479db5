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
