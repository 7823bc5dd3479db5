"""Gives sections that repeat one another the same letter."""

from itertools import combinations, pairwise
from string import ascii_uppercase

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from mused_engine.arrays import Ints, Singles
from mused_engine.dance.structure.steps import Steps

VIEW_WEIGHTS = (0.3, 0.3, 0.3, 0.1)
"""Timbre counts least, since a repeat is often scored anew."""
SAME = 0.4
"""The mean likeness, step for step, of sections that share a letter."""
LENGTH_POWER = 0.4
"""How much it counts against two sections that one holds only a part of the other."""


def letters_of(steps: Steps, starts: Ints) -> list[str]:
    """From A, in order of first appearance."""
    if len(starts) == 1:
        return ["A"]
    vectors = np.hstack([weight**0.5 * view for weight, view in zip(VIEW_WEIGHTS, steps.views, strict=True)])
    sections = [vectors[start:stop] for start, stop in pairwise([*starts, len(steps)])]
    distances = [max(1 - _likeness(one, other), 0) for one, other in combinations(sections, 2)]
    groups = fcluster(linkage(distances, "average"), 1 - SAME, "distance").tolist()
    order = list(dict.fromkeys(groups))
    return [_letter(order.index(group)) for group in groups]


def _likeness(one: Singles, other: Singles) -> float:
    """At the best of all the ways to lay one along the other."""
    shorter, longer = sorted((len(one), len(other)))
    offsets = np.arange(len(one))[:, None] + np.arange(len(other))[::-1]
    best = np.bincount(offsets.ravel(), (one @ other.T).ravel()).max()
    return float(best / shorter * (shorter / longer) ** LENGTH_POWER)


def _letter(index: int) -> str:
    """After Z come A2, B2 and so on."""
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] + (str(lap + 1) if lap else "")
