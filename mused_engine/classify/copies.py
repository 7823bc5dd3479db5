"""Telling copies of one recording, which validation must not split. A copy may be re-encoded, louder or trimmed."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy import fft
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mused_engine.arrays import Singles

BANDS, STEP_FRAMES = 16, 5
NEIGHBOURS = 8
"""A track is compared with only this many that sound most like it, so the work grows in step with the tracks."""
SAME = 0.33
"""The correlation of two fingerprints, over the shorter, from which they are of one recording. Strangers reach 0.2."""
LEAST_SIGNS = 400
"""Three seconds' worth. Fewer, as in a single knock, can agree by chance."""


def fingerprint_of(mel: Singles) -> bytes:
    """Ten times a second, which of each two neighbouring bands has gained on the other."""
    steps = len(mel) // STEP_FRAMES
    blocks = mel[: steps * STEP_FRAMES].reshape(steps, STEP_FRAMES, BANDS, mel.shape[1] // BANDS).sum(axis=(1, 3))
    tilts = np.diff(np.log(blocks + 0.2 * mel.mean() + 1e-9))
    return np.asarray(np.sign(np.round(tilts[2:] - tilts[:-2], 2)), np.int8).tobytes()


def agreement(first: bytes, second: bytes) -> float:
    """From 0 to 1, where the two line up best."""
    one, other = (np.frombuffer(each, np.int8).reshape(-1, BANDS - 1).astype(np.float32) for each in (first, second))
    signs = np.count_nonzero(min(one, other, key=len))
    if signs < LEAST_SIGNS:
        return float(signs > 0 and first == second)
    size = fft.next_fast_len(len(one) + len(other), real=True)
    product = fft.rfft(one, size, axis=0) * fft.rfft(other, size, axis=0).conj()
    return float(fft.irfft(product.sum(axis=1), size).max() / signs)


def copies_among(fingerprints: Sequence[bytes], likenesses: Singles) -> list[tuple[int, int]]:
    """Pairs of positions."""
    pairs = {
        (min(index, other), max(index, other))
        for index, likeness in enumerate(likenesses)
        for other in np.argsort(-likenesses @ likeness)[: NEIGHBOURS + 1].tolist()
        if other != index
    }
    return [(one, other) for one, other in sorted(pairs) if agreement(fingerprints[one], fingerprints[other]) >= SAME]


def sharing(keys: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Pairs of positions that join all those with one key. An empty key joins nothing."""
    firsts: dict[Hashable, int] = {}
    return [(firsts.setdefault(key, index), index) for index, key in enumerate(keys) if key]


def leaders_of(count: int, pairs: Sequence[tuple[int, int]]) -> list[int]:
    """For each position, the first that any chain of pairs joins it to."""
    ends = np.array(pairs, int).reshape(-1, 2).T
    _, groups = connected_components(coo_array((np.ones(len(pairs)), ends), (count, count)), directed=False)
    leaders: list[int] = np.unique(groups, return_index=True)[1][groups].tolist()
    return leaders
