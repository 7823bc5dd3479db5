"""Who goes into which group. A unit is a student, or a class where classes are allocated.

The size of every group in every block is fixed beforehand, and only who takes which seat is drawn. Every order within
a block is equally likely, which is all that the randomisation test assumes.
"""

import hashlib
import math
from collections.abc import Mapping, Sequence

import msgspec

from mused_engine.errors import InputError

SEATS_FOR_A_GROUP_IN_A_BLOCK = 2
"""With one, a student who leaves would leave nobody in the block to compare with."""


class Seat(msgspec.Struct, frozen=True):
    group: str
    block: int  # Keep it: the randomisation test needs it. 0 for everyone unless blocked.


def allocate(
    units: Sequence[str], groups: Sequence[str], *, seed: int, block_on: Mapping[str, float | None] | None = None
) -> dict[str, Seat]:
    """A seat for each unit, whatever their order. Sizes differ by one at most, in favour of the earlier groups.

    `block_on` gives the pre-test scores: units of similar score then share a block, and those with none come last.
    The draw is the order of the SHA-256 of `seed:unit`, so that anyone can repeat it, on any version of anything.
    """
    if len(groups) < 2:
        raise InputError("allocation_one_group", "A study needs at least two groups.")
    if len(units) < len(groups):
        message = f"{len(groups)} groups cannot be filled from {len(units)} students or classes."
        raise InputError("allocation_too_few", message, groups=len(groups), units=len(units))
    scores = {unit: score for unit, score in (block_on or {}).items() if score is not None}
    ranked = sorted(units, key=lambda unit: (scores.get(unit, math.inf), unit))
    seats: dict[str, Seat] = {}
    for block, places in enumerate(blocks_of(len(units), len(groups), blocked=block_on is not None)):
        drawn = sorted(ranked[places.start : places.stop], key=lambda unit: _lot(seed, unit))
        seats |= {unit: Seat(groups[turn % len(groups)], block) for turn, unit in enumerate(drawn)}
    return {unit: seats[unit] for unit in units}


def blocks_of(units: int, groups: int, *, blocked: bool) -> list[range]:
    """The places in each block. Those left over join the last."""
    size = SEATS_FOR_A_GROUP_IN_A_BLOCK * groups
    starts = range(0, units - size + 1, size) if blocked and units >= size else range(1)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], units], strict=True)]


def _lot(seed: int, unit: str) -> bytes:
    return hashlib.sha256(f"{seed}:{unit}".encode()).digest()
