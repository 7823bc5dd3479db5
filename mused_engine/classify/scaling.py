"""Bringing the columns of a table to one scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Singles
from mused_engine.classify.saving import Arrays


def standardiser(rows: NDArray[Any]) -> Arrays:
    """A column that hardly varies among these rows is not blown up, since it may vary in others."""
    spread = rows.std(axis=0)
    return {"centre": rows.mean(axis=0), "spread": np.maximum(spread, 0.02 * spread.mean() + 1e-6)}


def standardised(rows: NDArray[Any], weights: Arrays) -> Singles:
    """Clipped, so that one odd value cannot decide."""
    return np.asarray(np.clip((rows - weights["centre"]) / weights["spread"], -4, 4), np.float32)
