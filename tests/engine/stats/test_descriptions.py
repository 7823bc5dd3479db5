import msgspec
import numpy as np
import pytest
from scipy.stats import friedmanchisquare

from mused_engine.stats.concordance import kendalls_w
from mused_engine.stats.weak_indicators import group_indicators, weak_indicators


def test_kendalls_w_with_ties_is_friedmans_statistic_rescaled():
    ratings = np.random.default_rng(0).binomial(4, np.linspace(0.3, 0.7, 6), (12, 6)) + 1
    found, peer = kendalls_w(ratings), friedmanchisquare(*ratings.T)
    assert (found.w * 12 * 5, found.p) == pytest.approx((peer.statistic, peer.pvalue))


def test_w_runs_from_opposite_orders_to_the_same():
    assert [kendalls_w(np.array([[5, 5, 1], other])).w for other in ([1, 1, 5], [3, 3, 2])] == [0, 1]


@pytest.mark.parametrize("ratings", [np.zeros((0, 3)), [[1, 2, 3]], [[5, 5], [3, 3]]])
def test_there_is_no_w_without_two_raters_and_a_preference(ratings):
    assert kendalls_w(np.array(ratings)) is None


def test_weak_indicators_are_those_under_sixty_percent_that_both_tests_measured():
    weak = weak_indicators({"a": 0.2, "b": 0.4, "c": 0.6, "d": 0.9, "e": 0}, {"a": 0.5, "b": 0.9, "c": 0.6, "d": 1})
    assert msgspec.structs.astuple(weak) == pytest.approx((0.5, 0.25, 0.3, 0.7))
    group = group_indicators([weak, weak_indicators({"a": 1}, {"a": 1})])
    assert (group.means.share_before, group.relative_drop, group.means.mean_after) == pytest.approx((0.25, 0.5, 0.7))
    assert weak_indicators({"a": 1}, {}) is group_indicators([]) is None
