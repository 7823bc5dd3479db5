"""The chance that a planned study finds an effect that is really there."""

from bisect import bisect_left

import msgspec
import numpy as np
from msgspec.structs import replace

from mused_engine.stats.allocation import blocks_of
from mused_engine.stats.analysis import MIN_UNITS
from mused_engine.stats.model import ALPHA
from mused_engine.stats.randomisation import MAX_LISTED, count_allocations, draws_for

ENOUGH_POWER = 0.8
MAX_UNITS_IN_A_GROUP = 10_000
_EFFECTS = np.arange(1, 1001) / 100
_QUANTILES = (np.arange(64) + 0.5) / 64


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    units: int  # students in all, or classes in all if `class_size` is given
    groups: int = 2
    effect_size: float = 0.5  # in standard deviations of students' post-test scores
    correlation: float = 0.5  # of the pre-test with the post-test, under 1
    blocked: bool = False
    randomised: bool = True
    class_size: float | None = None
    icc: float = 0.15  # the share of variance that lies between classes; used only with `class_size`


class Power(msgspec.Struct, frozen=True):
    """For one group against the control. Among several such comparisons, each gets its share of the 5%."""

    power: float  # of the ANCOVA; 0 with fewer than two units in a group, where nothing is tested
    power_without_pretest: float  # of a t-test on the post-tests: the figure in textbooks' tables
    smallest_p_randomisation: float | None  # Above .05, no result can be confirmed. None if not randomised.
    detectable_effect: float | None  # the smallest with 80% power; None if over 10
    units_needed: int | None  # in all, for 80% power at `effect_size`; None if over 10,000 in a group


def power_of(plan: Plan) -> Power:
    sizes = range(MIN_UNITS * plan.groups, MAX_UNITS_IN_A_GROUP * plan.groups + 1, plan.groups)
    size = bisect_left(sizes, ENOUGH_POWER, key=lambda units: _power(replace(plan, units=units)))
    effect = bisect_left(_EFFECTS.tolist(), ENOUGH_POWER, key=lambda d: _power(replace(plan, effect_size=d)))
    return Power(
        power=_power(plan),
        power_without_pretest=_power(plan, adjusted=False),
        smallest_p_randomisation=_smallest_p(plan) if plan.randomised else None,
        detectable_effect=float(_EFFECTS[effect]) if effect < len(_EFFECTS) else None,
        units_needed=sizes[size] if size < len(sizes) else None,
    )


def _power(plan: Plan, *, adjusted: bool = True) -> float:
    from scipy.special import betaincinv, fdtri, ncfdtr

    smallest, next_smallest = _smallest_two(plan.units, plan.groups)
    if smallest < MIN_UNITS:
        return 0.0
    variance = plan.icc + (1 - plan.icc) / plan.class_size if plan.class_size else 1.0
    shift = np.array([plan.effect_size**2 / variance / (1 / smallest + 1 / next_smallest)])
    df = plan.units - plan.groups
    if adjusted:
        # Chance imbalance in the pre-test costs a Beta-distributed share of the precision, unless blocks prevent it.
        kept = 1.0 if plan.blocked else betaincinv(df / 2, 0.5, _QUANTILES)
        shift, df = shift * kept / (1 - plan.correlation**2), df - 1
    critical = fdtri(1, df, 1 - ALPHA / (plan.groups - 1))
    return float(1 - np.nan_to_num(ncfdtr(1, df, shift, critical)).mean())  # scipy gives NaN for a vanishing tail.


def _smallest_two(units: int, groups: int) -> tuple[int, int]:
    return units // groups, (units + 1) // groups


def _smallest_p(plan: Plan) -> float:
    seats = [
        _smallest_two(len(block), plan.groups) for block in blocks_of(plan.units, plan.groups, blocked=plan.blocked)
    ]
    count = count_allocations((one + other, one) for one, other in seats)
    if count > MAX_LISTED:
        return 1 / (draws_for(sum(map(sum, seats))) + 1)
    # Between equal groups, every allocation has a mirror image that is as extreme.
    return min(1.0, (2 if all(one == other for one, other in seats) else 1) / count)
