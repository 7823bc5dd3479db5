"""What may be said of an effect, and no more."""

import math
from collections.abc import Sequence

from mused_engine.errors import Notice, Params
from mused_engine.stats.model import ALPHA


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def conclude(
    group: str, control: str, *, ci95: tuple[float, float], p_holm: float, p_randomisation: float | None
) -> Notice:
    """A cause is claimed only if the groups were randomised and both tests agree. No effect is never claimed."""
    decimals = max(1, 1 - math.floor(math.log10(ci95[1] - ci95[0])))  # two digits of the interval's width
    low, high, estimate = (f"{value:z.{decimals}f}" for value in (*ci95, sum(ci95) / 2))
    params: Params = {"group": group, "control": control, "estimate": estimate, "low": low, "high": high}
    found = f"The estimated difference of “{group}” from “{control}” is {estimate} (95% interval {low} to {high})."
    if ci95[0] <= 0 <= ci95[1]:
        message = f"{found} Chance could explain it. This does not show that the groups do equally well."
        return Notice("conclusion_unclear", message, params)
    if p_holm > ALPHA:
        message = f"{found} With so many comparisons, chance could explain it. Take it as a hint."
        return Notice("conclusion_one_of_many", message, params)
    if p_randomisation is None:
        message = f"{found} The groups were not randomised, so something other than the condition may be the cause."
        return Notice("conclusion_not_randomised", message, params)
    if p_randomisation > ALPHA:
        message = f"{found} The randomisation test does not confirm it, so take it as a hint for a larger study."
        return Notice("conclusion_unconfirmed", message, params)
    if ci95[0] > 0:
        message = f"{found} This is evidence that the condition of “{group}” raised these students' scores."
        return Notice("conclusion_higher", message, params)
    message = f"{found} This is evidence that the condition of “{group}” lowered these students' scores."
    return Notice("conclusion_lower", message, params)
