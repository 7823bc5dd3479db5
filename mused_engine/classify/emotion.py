"""What listeners would feel: kernel ridge regression from a track's summary to Emotify's nine scales."""

import numpy as np
from scipy.linalg import solve
from scipy.spatial.distance import cdist

from mused_engine.arrays import Singles
from mused_engine.audio.features import Features
from mused_engine.classify.results import EMOTIONS
from mused_engine.classify.saving import WEIGHTS, Arrays, shipped_arrays
from mused_engine.classify.scaling import standardised, standardiser
from mused_engine.classify.summary import TONALITY, summary_of

EMOTION = WEIGHTS / "emotion.safetensors"
TONALITY_WEIGHT = 3
"""Mode and dissonance have few columns, and say more for each than timbre does."""
REACH, PENALTY = 2.0, 0.3
LIKENESS_SIZE = 32


def emotion_of(features: Features) -> dict[str, float]:
    """For each of EMOTIONS, the share of listeners expected to feel it."""
    [shares] = predicted(shipped_arrays(EMOTION), summary_of(features)[None])
    return {name: round(float(share), 3) for name, share in zip(EMOTIONS, shares, strict=True)}


def likeness_of(summary: Singles) -> Singles:
    """Its direction along the axes on which the music that this model learnt from differs most."""
    weights = shipped_arrays(EMOTION)
    place = _placed(summary, weights) @ weights["axes"]
    return np.asarray(place / np.linalg.norm(place), np.float32)


def predicted(weights: Arrays, summaries: Singles) -> Singles:
    nearness = _nearness(_placed(summaries, weights), weights["tracks"])
    return np.asarray(np.clip(weights["usual"] + nearness @ weights["pulls"], 0, 1), np.float32)


def fit(summaries: Singles, shares: Singles, raters: Singles) -> Arrays:
    """A track that more people rated counts for more."""
    weights = standardiser(summaries)
    tracks = _placed(summaries, weights)
    noise = PENALTY * (1 + np.median(raters) / raters) / 2
    usual = shares.mean(axis=0)
    pulls = solve(_nearness(tracks, tracks) + np.diag(noise), shares - usual)
    _, sizes, axes = np.linalg.svd(tracks, full_matrices=False)
    # Half whitened, or the first axis, from calm to loud, would be all that counts.
    axes = (axes.T / np.sqrt(sizes))[:, :LIKENESS_SIZE]
    return weights | {"tracks": tracks.astype(np.float16), "usual": usual, "pulls": pulls, "axes": axes}


def _placed(summaries: Singles, weights: Arrays) -> Singles:
    importance = np.ones(summaries.shape[-1], np.float32)
    importance[TONALITY] = TONALITY_WEIGHT
    return np.asarray(standardised(summaries, weights) * np.sqrt(importance / importance.sum()))


def _nearness(places: Singles, tracks: Singles) -> Singles:
    return np.asarray(1 + np.exp(-cdist(places, tracks) / REACH))
