"""Ridge regression from a track's summary, and its embedding if it has one, to its label."""

from collections.abc import Sequence

import numpy as np

from mused_engine.arrays import Ints, Singles
from mused_engine.classify.description import Description
from mused_engine.classify.saving import Arrays
from mused_engine.classify.scaling import standardised, standardiser

PENALTIES = np.logspace(-1, 0.5, 4)
"""For each column, so that they suit any number of columns."""


def example_of(description: Description) -> Singles:
    """The summary is repeated up to half the size of the embedding, which would otherwise drown it."""
    repeats = max(len(description.embedding) // (2 * len(description.summary)), 1)
    return np.concatenate([np.tile(description.summary, repeats), description.embedding])


def fit(examples: Sequence[Singles], targets: Ints, rng: np.random.Generator) -> Arrays:
    from sklearn.linear_model import RidgeCV

    rows = np.stack(examples)
    scales = standardiser(rows)
    counts = np.bincount(targets)
    ridge = RidgeCV(PENALTIES * rows.shape[1]).fit(
        standardised(rows, scales).astype(float), np.eye(len(counts))[targets], counts.mean() / counts[targets]
    )
    return {**scales, "weight": ridge.coef_.T.astype(np.float32), "bias": ridge.intercept_.astype(np.float32)}


def scores(weights: Arrays, example: Singles) -> Singles:
    return np.asarray(standardised(example, weights) @ weights["weight"] + weights["bias"])
