"""Random choices among things that numpy's own would turn into arrays."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from mused_engine.arrays import Floats

Item = TypeVar("Item")


def one_of(items: Sequence[Item], rng: np.random.Generator) -> Item:
    return items[int(rng.integers(len(items)))]


def by_share(items: Sequence[Item], shares: Sequence[float] | Floats, rng: np.random.Generator) -> Item:
    """The shares need not add up to 1."""
    return items[rng.choice(len(items), p=np.divide(shares, np.sum(shares)))]
