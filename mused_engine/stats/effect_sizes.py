"""Differences in standard deviations of students' scores."""

import math

from mused_engine.stats.ancova import ROUNDING
from mused_engine.stats.model import Scores


def hedges_g(difference: float, group: Scores, control: Scores) -> float | None:
    """The difference over the two groups' pooled deviation, less its small-sample bias. None if that deviation is 0."""
    df = group.n + control.n - 2
    pooled = math.sqrt(sum((one.n - 1) * (one.sd or 0) ** 2 for one in (group, control)) / df)
    if pooled <= ROUNDING * max(abs(group.mean or 0), abs(control.mean or 0)):
        return None
    correction = math.exp(math.lgamma(df / 2) - math.lgamma((df - 1) / 2)) / math.sqrt(df / 2)
    return correction * difference / pooled


def d_ppc2(*, pre: Scores, post: Scores, control_pre: Scores, control_post: Scores) -> float | None:
    """Morris (2008): the difference in gains, over the pooled pre-test deviation."""
    return hedges_g(_gain(pre, post) - _gain(control_pre, control_post), pre, control_pre)


def _gain(pre: Scores, post: Scores) -> float:
    return (post.mean or 0) - (pre.mean or 0)
