"""The guzheng paper's two figures on indicators that are under 60% correct. Every value is a share from 0 to 1."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import msgspec

from mused_engine.stats.analysis import describe

WEAK_BELOW = 0.6


class WeakIndicators(msgspec.Struct, frozen=True):
    # The first figure: how many of the indicators are weak.
    share_before: float
    share_after: float
    # The second: the mean of those that began weak, or None if none did. Being chosen for a low score, they would
    # rise without any teaching, so show a group's change only beside the control's.
    mean_before: float | None
    mean_after: float | None


class GroupIndicators(msgspec.Struct, frozen=True):
    participants: int
    means: WeakIndicators  # over participants
    relative_drop: float | None  # of the share of weak indicators; None if it began at 0


def weak_indicators(pre: Mapping[str, float], post: Mapping[str, float]) -> WeakIndicators | None:
    """One participant's figures, over the indicators that both tests measured. None if there are none."""
    both = [name for name in pre if name in post]
    if not both:
        return None
    weak = [name for name in both if pre[name] < WEAK_BELOW]
    return WeakIndicators(
        share_before=len(weak) / len(both),
        share_after=fmean(post[name] < WEAK_BELOW for name in both),
        mean_before=describe([pre[name] for name in weak]).mean,
        mean_after=describe([post[name] for name in weak]).mean,
    )


def group_indicators(participants: Sequence[WeakIndicators]) -> GroupIndicators | None:
    if not participants:
        return None
    means = WeakIndicators(
        share_before=fmean(one.share_before for one in participants),
        share_after=fmean(one.share_after for one in participants),
        mean_before=describe([one.mean_before for one in participants]).mean,
        mean_after=describe([one.mean_after for one in participants]).mean,
    )
    drop = 1 - means.share_after / means.share_before if means.share_before else None
    return GroupIndicators(len(participants), means, drop)
