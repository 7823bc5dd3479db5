"""How often the lot alone would have given so clear a difference between one group and the control.

The two groups' units change places within their blocks, as `allocate` could have seated them. Units of other groups
stay where they are, so an effect in a third group cannot pass for one in this. The statistic is ANCOVA's |t|, which
depends on an allocation only through three sums over the group. An allocation is therefore a row of three numbers.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mused_engine.stats.ancova import varies

MAX_LISTED = 200_000  # Ten against ten have 184,756.
MAX_DRAWS, MIN_DRAWS = 9_999, 999
_MAX_SHUFFLED = 20_000_000  # units times draws: about a quarter of a second
_SHUFFLED_AT_ONCE = 1_000_000
_SUMMED_AT_ONCE = 50_000  # so that they stay in the processor's cache
_DRAWS_KEPT = 4  # A study's dozens of outcomes share one draw for each group that is compared with the control.
_TIE = 1e-9

Shape = tuple[int, int]
"""A block's units, and how many of them are in the group."""


@dataclass(frozen=True)
class Randomisation:
    p: float
    exact: bool
    allocations: int


def randomisation_test(
    treated: np.ndarray, pre: np.ndarray, post: np.ndarray, block: np.ndarray, seed: int
) -> Randomisation:
    """Two-sided. A unit with a NaN score takes a seat, as it did in the allocation, and adds nothing to the sums."""
    terms = _terms(pre, post)
    order = np.argsort(block, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(block[order])) + 1)
    blocks = [(terms[units], int(treated[units].sum())) for units in members]
    observed = terms[treated].sum(axis=0, keepdims=True)
    shapes = tuple((len(rows), chosen) for rows, chosen in blocks)
    exact = count_allocations(shapes) <= MAX_LISTED
    if exact:
        sums = np.zeros((1, 3))
        for rows, chosen in blocks:
            sums = (sums[:, None] + _listed(rows, chosen)).reshape(-1, 3)
    else:
        choices = _draw(shapes, seed)
        drawn = sum(_drawn(rows, chosen, each) for (rows, chosen), each in zip(blocks, choices, strict=True))
        sums = np.vstack([observed, drawn])  # Counting the real allocation keeps the test valid.

    scored = terms[:, 0].sum()
    strengths, real = _strengths(sums, scored), _strengths(observed, scored)
    # Where these two groups alone allow no estimate, there is no evidence.
    p = float(np.mean(strengths >= real[0] - _TIE)) if real.size else 1.0
    return Randomisation(p, exact, len(strengths))


def count_allocations(shapes: Iterable[Shape]) -> int:
    """Exact up to MAX_LISTED, and merely above it from there."""
    count = 1
    for units, chosen in shapes:
        count = min(count * math.comb(units, chosen), MAX_LISTED + 1)
    return count


def draws_for(units: int) -> int:
    return max(MIN_DRAWS, min(MAX_DRAWS, _MAX_SHUFFLED // units))


def _terms(pre: np.ndarray, post: np.ndarray) -> np.ndarray:
    """For each unit: 1, its pre-test, and the part of its post-test that the pre-test does not explain."""
    scored = ~np.isnan(pre + post)
    pre, post = pre[scored], post[scored]
    before, after = _unit_length(pre - pre.mean(), pre), post - post.mean()
    terms = np.zeros((len(scored), 3))
    terms[scored] = np.column_stack([np.ones_like(pre), before, _unit_length(after - (after @ before) * before, post)])
    return terms


def _unit_length(deviations: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return deviations / math.sqrt(deviations @ deviations) if varies(deviations, scores) else np.zeros_like(deviations)


def _strengths(sums: np.ndarray, scored: float) -> np.ndarray:
    """The partial correlation's size, which rises with |t|, for each allocation that allows an estimate."""
    size, pre, post = sums.T
    spread = size - size**2 / scored - pre**2
    possible = spread > _TIE
    strengths: np.ndarray = np.abs(post[possible]) / np.sqrt(spread[possible])
    return strengths


def _listed(rows: np.ndarray, chosen: int) -> np.ndarray:
    """The sum of every choice of so many rows."""
    if 2 * chosen > len(rows):
        return np.asarray(rows.sum(axis=0) - _listed(rows, len(rows) - chosen))
    sums, last = np.zeros((1, 3)), np.array([-1])
    for still_to_choose in reversed(range(chosen)):
        options = len(rows) - still_to_choose - last - 1
        last = np.arange(options.sum()) + np.repeat(last + 1 + options - options.cumsum(), options)
        sums = np.repeat(sums, options, axis=0) + rows[last]
    return sums


@lru_cache(maxsize=_DRAWS_KEPT)
def _draw(shapes: tuple[Shape, ...], seed: int) -> list[np.ndarray]:
    """Each block's random choices: as places in its list of all choices if that is short, or else as packed bits."""
    rng, draws, blocks = np.random.default_rng(seed), draws_for(sum(units for units, _ in shapes)), []
    for units, chosen in shapes:
        if (count := count_allocations([(units, chosen)])) <= draws:
            blocks.append(rng.choice(count, draws).astype(np.uint16))
            continue
        step = max(1, _SHUFFLED_AT_ONCE // units)
        lots = (rng.random((min(step, draws - start), units)) for start in range(0, draws, step))
        choices = (each <= np.partition(each, chosen - 1, axis=1)[:, [chosen - 1]] for each in lots)
        blocks.append(np.vstack([np.packbits(each, axis=1) for each in choices]))
    return blocks


def _drawn(rows: np.ndarray, chosen: int, choices: np.ndarray) -> np.ndarray:
    """The sum of each of these choices of so many rows."""
    if choices.ndim == 1:
        return np.asarray(_listed(rows, chosen)[choices])
    parts = np.array_split(choices, math.ceil(len(choices) * len(rows) / _SUMMED_AT_ONCE))
    return np.vstack([np.unpackbits(part, axis=1, count=len(rows)) @ rows for part in parts])
