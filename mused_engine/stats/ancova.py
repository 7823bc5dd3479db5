"""The least-squares fit of `post ~ pre + group`."""

from dataclasses import dataclass

import numpy as np

from mused_engine.errors import InputError
from mused_engine.stats.model import ALPHA

ROUNDING = 1e-11
"""A spread this small beside the scores themselves is left by arithmetic, not by students."""


@dataclass(frozen=True)
class Fit:
    """Group 0 is the control. `estimates`, `errors`, `margins` and `p` are for groups 1, 2… against it."""

    adjusted: bool  # False where the pre-test does not vary, and is left out
    adjusted_means: np.ndarray  # at the mean pre-test
    estimates: np.ndarray
    errors: np.ndarray
    margins: np.ndarray  # half of the 95% interval
    p: np.ndarray
    df: int


def fit_ancova(group: np.ndarray, pre: np.ndarray, post: np.ndarray) -> Fit:
    """`group` counts from 0, and each has at least two units. Raises InputError where no error can be estimated."""
    from scipy.special import stdtr, stdtrit

    sizes = np.bincount(group)
    pre_means, post_means = np.bincount(group, pre) / sizes, np.bincount(group, post) / sizes
    pre_within, post_within = pre - pre_means[group], post - post_means[group]
    adjusted = varies(pre - pre.mean(), pre)
    if not varies(post - post.mean(), post):
        raise InputError("study_post_constant", "The post-test scores do not vary, so there is nothing to compare.")
    if adjusted and not varies(pre_within, pre):
        message = "The pre-test varies only between the groups, so its part cannot be told from the groups' part."
        raise InputError("study_pre_confounded", message)

    pre_precision = 1 / (pre_within @ pre_within) if adjusted else 0.0
    slope = (pre_within @ post_within) * pre_precision
    residuals = post_within - slope * pre_within
    if not varies(residuals, post):
        message = "The group and the pre-test give every post-test score exactly, so chance cannot be measured."
        raise InputError("study_perfect_fit", message)

    df = len(post) - len(sizes) - adjusted
    means = post_means - slope * (pre_means - pre.mean())
    estimates = means[1:] - means[0]
    imbalance = (pre_means[1:] - pre_means[0]) ** 2 * pre_precision
    errors = np.sqrt(residuals @ residuals / df * (1 / sizes[1:] + 1 / sizes[0] + imbalance))
    p = 2 * stdtr(df, -np.abs(estimates / errors))
    return Fit(adjusted, means, estimates, errors, stdtrit(df, 1 - ALPHA / 2) * errors, p, df)


def varies(deviations: np.ndarray, scores: np.ndarray) -> bool:
    return bool(np.abs(deviations).max() > ROUNDING * np.abs(scores).max())
