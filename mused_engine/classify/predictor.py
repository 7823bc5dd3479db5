"""Hidden Markov models with neural predictors: one model for each class of sound.

Each state has a small network that predicts a frame from the two before it, and the error gives the state's
likelihood. The networks share one fixed tanh layer, so that each one's output layer has a closed form.
"""

import itertools
from collections.abc import Sequence

import numpy as np
from numba import njit

from mused_engine.arrays import Ints, Singles
from mused_engine.classify.description import Description
from mused_engine.classify.saving import Arrays
from mused_engine.classify.scaling import standardised, standardiser
from mused_engine.classify.timbre import pooled

CONTEXT, HIDDEN = 2, 20
STATES, ROUNDS = 4, 2
MAX_FRAMES = 40_000
"""Training draws this many, shared among the classes."""
PENALTY = 200.0
PRIOR_FRAMES = 20
"""A state's variance starts from this many frames of its class's, so a rare state is not over-sharp."""
MIN_VARIANCE = 0.01


def example_of(description: Description) -> Singles:
    """Twelve cepstra and four values about the partials, which overlap little, as diagonal variances need."""
    return np.concatenate([description.excerpts[..., :12], pooled(description.excerpts[..., 24:], 4)], axis=-1)


def fit(
    examples: Sequence[Singles],
    targets: Ints,
    rng: np.random.Generator,
    *,
    states: int = STATES,
    max_frames: int = MAX_FRAMES,
) -> Arrays:
    """Each example is (runs, frames, values), and all runs are equally long."""
    classes, chosen = targets.max() + 1, []
    for target in range(classes):
        runs = np.concatenate(list(itertools.compress(examples, targets == target)))
        chosen.append(rng.permutation(runs)[: max(max_frames // classes // runs.shape[1], 4)])
    values = chosen[0].shape[-1]
    shared = standardiser(np.concatenate(chosen).reshape(-1, values))
    shared["hidden"] = rng.standard_normal((CONTEXT * values + 1, HIDDEN), np.float32) * (CONTEXT * values) ** -0.5
    models = [_fitted(*_inputs(shared, runs), states, rng) for runs in chosen]
    return shared | {name: np.stack([model[name] for model in models]) for name in models[0]}


def scores(weights: Arrays, example: Singles) -> Singles:
    return np.asarray(frame_scores(weights, example).mean(axis=0))


def frame_scores(weights: Arrays, runs: Singles) -> Singles:
    """(frames, classes): the log likelihood of each frame given those before it, by the forward algorithm."""
    inputs, frames = _inputs(weights, runs)
    models = zip(weights["output"], weights["variance"], weights["moves"], strict=True)
    return np.column_stack(
        [_filtered(_likelihoods(inputs, frames, output, variance), moves)[0] for output, variance, moves in models]
    )


def _inputs(weights: Arrays, runs: Singles) -> tuple[Singles, Singles]:
    """What the output layers see, and the frames that they are to predict."""
    frames = standardised(runs, weights)
    places = np.arange(frames.shape[1])
    before = [frames[:, np.maximum(places - lag, 0)] for lag in range(1, CONTEXT + 1)]
    past = np.concatenate([*before, np.ones_like(frames[..., :1])], axis=-1).reshape(-1, len(weights["hidden"]))
    return np.hstack([past, np.tanh(past @ weights["hidden"])]), frames.reshape(len(past), -1)


def _fitted(inputs: Singles, frames: Singles, states: int, rng: np.random.Generator) -> Arrays:
    """Frames go to the nearest of some random ones; then predictors and states are estimated from each other."""
    seeds = frames[rng.integers(len(frames), size=states)]
    path = (frames @ seeds.T - (seeds**2).sum(axis=1) / 2).argmax(axis=1)
    pooled, pooled_errors = _regression(inputs, frames)
    for remaining in range(ROUNDS, -1, -1):
        outputs, variances = [], []
        for state in range(states):
            output, errors = _regression(inputs[path == state], pooled_errors[path == state])
            squares = (errors**2).sum(axis=0) + PRIOR_FRAMES * pooled_errors.var(axis=0)
            outputs.append(pooled + output)
            variances.append(squares / (len(errors) + PRIOR_FRAMES) + MIN_VARIANCE)
        counts = 1 + np.bincount(path[:-1] * states + path[1:], minlength=states**2).reshape(states, states)
        moves = (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
        model = {"output": np.hstack(outputs), "variance": np.stack(variances), "moves": moves}
        if remaining:
            path = _filtered(_likelihoods(inputs, frames, model["output"], model["variance"]), moves)[1]
    return model


def _regression(inputs: Singles, wanted: Singles) -> tuple[Singles, Singles]:
    gram = inputs.T @ inputs + PENALTY * np.eye(inputs.shape[1])
    output = np.linalg.solve(gram, inputs.T @ wanted).astype(np.float32)
    return output, wanted - inputs @ output


def _likelihoods(inputs: Singles, frames: Singles, output: Singles, variance: Singles) -> Singles:
    """(frames, states), as logarithms."""
    errors = (inputs @ output).reshape(len(frames), *variance.shape)
    errors -= frames[:, None]
    return np.asarray(-0.5 * (np.einsum("fsv,fsv,sv->fs", errors, errors, 1 / variance) + np.log(variance).sum(axis=1)))


@njit(cache=True)
def _filtered(likelihoods: Singles, moves: Singles) -> tuple[Singles, Ints]:
    """For each frame, its log likelihood and its likeliest state, given the frames up to it."""
    count, states = likelihoods.shape
    totals, path = np.empty(count, np.float32), np.empty(count, np.int64)
    belief, joint = np.full(states, 1 / states), np.empty(states)
    for frame in range(count):
        top = likelihoods[frame].max()
        for state in range(states):
            expected = 0.0
            for before in range(states):
                expected += belief[before] * moves[before, state]
            joint[state] = expected * np.exp(likelihoods[frame, state] - top)
        total = joint.sum()
        for state in range(states):
            belief[state] = joint[state] / total
        totals[frame], path[frame] = top + np.log(total), joint.argmax()
    return totals, path
