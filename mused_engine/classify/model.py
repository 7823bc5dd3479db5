"""A trained vocabulary: one method's weights, and how far its answers can be trusted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.special import softmax

from mused_engine.arrays import Ints, Singles
from mused_engine.classify import dbn, linear, predictor
from mused_engine.classify.description import Description
from mused_engine.classify.results import VERSION, Guess, Method, Prediction
from mused_engine.classify.saving import WEIGHTS, Arrays, packed, unpacked
from mused_engine.errors import InputError

GENRES = WEIGHTS / "genres.safetensors"
"""The working example, a DBN for four genres: `Model.from_bytes(GENRES.read_bytes())`."""
GENRES_REPORT = WEIGHTS / "genres.json"
"""Its results.Report."""


class Learner(NamedTuple):
    example_of: Callable[[Description], Singles]
    fit: Callable[[Sequence[Singles], Ints, np.random.Generator], Arrays]
    scores: Callable[[Arrays, Singles], Singles]


LEARNERS: dict[Method, Learner] = {
    "linear": Learner(linear.example_of, linear.fit, linear.scores),
    "dbn": Learner(dbn.example_of, partial(dbn.fit, recipe=dbn.IMPROVED), dbn.scores),
    "dbn-plain": Learner(dbn.example_of, partial(dbn.fit, recipe=dbn.PLAIN), dbn.scores),
    "hmm-predictor": Learner(predictor.example_of, predictor.fit, predictor.scores),
}


class Card(msgspec.Struct, frozen=True):
    method: Method
    labels: tuple[str, ...]
    encoder: str | None  # the id of the one that descriptions must have been made with; only `linear` uses one
    sharpness: float  # turns the method's scores into calibrated probabilities
    unsure_below: float
    version: int


@dataclass(frozen=True, eq=False)
class Model:
    card: Card
    weights: Arrays

    def predict(self, description: Description) -> Prediction:
        """Raises InputError where the model needs an encoder that the description was not made with."""
        card, learner = self.card, LEARNERS[self.card.method]
        if card.version != VERSION or card.encoder not in (None, description.encoder):
            raise InputError(
                "tags_model_outdated",
                "This vocabulary was trained with another encoder or another version of MusEd. Train it again.",
            )
        example = learner.example_of(description if card.encoder else without_encoder(description))
        chances = softmax(card.sharpness * learner.scores(self.weights, example).astype(float))
        guesses = tuple(Guess(card.labels[index], round(float(chances[index]), 4)) for index in np.argsort(-chances))
        return Prediction(guesses, unsure=bool(chances.max() <= card.unsure_below))

    def to_bytes(self) -> bytes:
        return packed(self.weights, self.card)

    @classmethod
    def from_bytes(cls, saved: bytes) -> "Model":
        weights, card = unpacked(saved, Card)
        return cls(card, weights)


def without_encoder(description: Description) -> Description:
    return replace(description, embedding=description.embedding[:0], encoder=None)
