"""A deep belief network: four restricted Boltzmann machines, trained in turn and then tuned under a softmax."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import log_softmax, softmax

from mused_engine.arrays import Ints, Singles
from mused_engine.classify.description import Description
from mused_engine.classify.saving import Arrays
from mused_engine.classify.scaling import standardised, standardiser
from mused_engine.classify.timbre import modulation

HIDDEN = (128, 64, 64, 64)
WINDOW_FRAMES, HOP_FRAMES = 100, 25
MODULATION_EDGES = (1, 2, 4, 7, 12, 20, 32)
BATCH, PRETRAINING_STEPS, TUNING_STEPS = 64, 150, 600
"""Steps, not passes, so that a large vocabulary takes no longer than a small one."""
GAUSSIAN_RATE, BERNOULLI_RATE, TUNING_RATE = 0.02, 0.3, 1.0


@dataclass(frozen=True)
class Recipe:
    dropout: float
    momentum: float


PLAIN, IMPROVED = Recipe(0, 0), Recipe(dropout=0.2, momentum=0.8)


def example_of(description: Description) -> Singles:
    """480 long-time values for every two seconds: five levels and seven speeds of swing of each short-time value."""
    windows = sliding_window_view(description.excerpts, WINDOW_FRAMES, axis=1)[:, ::HOP_FRAMES]
    levels = np.sort(windows)[..., [5, 25, 50, 75, 97]]
    values = np.concatenate([levels, np.log(modulation(windows, MODULATION_EDGES) + 1)], axis=-1)
    return values.reshape(-1, values.shape[-2] * values.shape[-1])


def fit(examples: Sequence[Singles], targets: Ints, rng: np.random.Generator, *, recipe: Recipe) -> Arrays:
    rows, lengths = np.concatenate(examples), np.array([len(example) for example in examples])
    scales = standardiser(rows)
    rows = standardised(rows, scales)
    # Every label is drawn equally often, and so is every track of a label.
    chances = np.repeat(1 / (lengths * np.bincount(targets)[targets]), lengths)
    batches = rng.choice(len(rows), (TUNING_STEPS, BATCH), p=chances / chances.sum())

    layers: list[tuple[Singles, Singles]] = []
    visible = rows
    for units in HIDDEN:
        weight, bias = _pretrained(visible, units, batches[:PRETRAINING_STEPS], recipe, rng, gaussian=not layers)
        layers.append((weight, bias))
        visible = _sigmoid(visible @ weight + bias)
    classes = targets.max() + 1
    layers.append((np.zeros((HIDDEN[-1], classes), np.float32), np.zeros(classes, np.float32)))
    _tune(layers, rows, np.eye(classes, dtype=np.float32)[np.repeat(targets, lengths)], batches, recipe, rng)
    for depth, (weight, bias) in enumerate(layers):
        scales |= {f"weight.{depth}": weight, f"bias.{depth}": bias}
    return scales


def scores(weights: Arrays, example: Singles) -> Singles:
    state = standardised(example, weights)
    for depth in range(len(HIDDEN) + 1):
        state = (_sigmoid(state) if depth else state) @ weights[f"weight.{depth}"] + weights[f"bias.{depth}"]
    return np.asarray(log_softmax(state, axis=1).mean(axis=0))


class _Descent:
    """Moves arrays in place along the directions that it is given."""

    def __init__(self, arrays: Sequence[Singles], momentum: float) -> None:
        self.arrays, self.momentum = arrays, momentum
        self.speeds = [np.zeros_like(array) for array in arrays]

    def step(self, directions: Sequence[Singles], rate: float) -> None:
        for array, speed, direction in zip(self.arrays, self.speeds, directions, strict=True):
            speed *= self.momentum
            speed += direction
            array += rate / BATCH * speed


def _pretrained(
    rows: Singles, units: int, batches: Ints, recipe: Recipe, rng: np.random.Generator, *, gaussian: bool
) -> tuple[Singles, Singles]:
    """One machine's weights and hidden biases, by one step of contrastive divergence."""
    weight = rng.standard_normal((rows.shape[1], units), np.float32) * (0.01 if gaussian else 0.1)
    hidden_bias, visible_bias = np.zeros(units, np.float32), np.zeros(rows.shape[1], np.float32)
    descent = _Descent([weight, hidden_bias, visible_bias], recipe.momentum)
    for batch in batches:
        seen = rows[batch]
        kept = rng.random((BATCH, units), np.float32) >= recipe.dropout
        hidden = _sigmoid(seen @ weight + hidden_bias) * kept
        dreamt = (rng.random(hidden.shape, np.float32) < hidden).astype(np.float32) @ weight.T + visible_bias
        dreamt = dreamt if gaussian else _sigmoid(dreamt)
        again = _sigmoid(dreamt @ weight + hidden_bias) * kept
        descent.step(
            [seen.T @ hidden - dreamt.T @ again, (hidden - again).sum(axis=0), (seen - dreamt).sum(axis=0)],
            (GAUSSIAN_RATE if gaussian else BERNOULLI_RATE) * (1 - recipe.momentum) ** 0.5,
        )
    return weight, hidden_bias


def _tune(
    layers: list[tuple[Singles, Singles]],
    rows: Singles,
    wanted: Singles,
    batches: Ints,
    recipe: Recipe,
    rng: np.random.Generator,
) -> None:
    """Back-propagation of the cross-entropy, at a rate that falls to nothing."""
    descent = _Descent([array for layer in layers for array in layer], recipe.momentum)
    for step, batch in enumerate(batches):
        state, inputs, slopes = rows[batch], [], []
        for weight, bias in layers[:-1]:
            inputs.append(state)
            active = _sigmoid(state @ weight + bias)
            state = active * (rng.random(active.shape, np.float32) >= recipe.dropout) / (1 - recipe.dropout)
            slopes.append(state * (1 - active))
        inputs.append(state)
        error = wanted[batch] - softmax(state @ layers[-1][0] + layers[-1][1], axis=1)
        directions: list[Singles] = []
        for weight, _ in reversed(layers):
            directions = [inputs.pop().T @ error, error.sum(axis=0), *directions]
            if slopes:
                error = error @ weight.T * slopes.pop()
        descent.step(directions, TUNING_RATE * (1 - recipe.momentum) ** 0.5 * (1 - step / len(batches)))


def _sigmoid(values: Singles) -> Singles:
    """By tanh, which is the quickest and cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))
