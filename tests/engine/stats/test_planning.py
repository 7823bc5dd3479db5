from collections import Counter

import numpy as np
import pytest

from mused_engine.errors import InputError
from mused_engine.stats.allocation import allocate
from mused_engine.stats.ancova import fit_ancova
from mused_engine.stats.power import Plan, power_of


def test_a_seed_always_gives_the_same_seats_whatever_the_order():
    units = list("abcdefghi")
    seats = allocate(units, "xy", seed=1, block_on={})
    assert "".join(seat.group for seat in seats.values()) == "yxyxyxyxx"
    assert allocate(units[::-1], "xy", seed=1, block_on={}) == seats != allocate(units, "xy", seed=2, block_on={})


def test_every_allocation_is_equally_likely():
    draws = Counter(tuple(allocate(list("abcd"), "xy", seed=seed).values()) for seed in range(3000))
    assert list(draws.values()) == pytest.approx([500] * 6, abs=70)


def test_blocks_hold_similar_scores_and_every_group():
    scores = {str(unit): 100.0 - unit for unit in range(13)} | {"untested": None}
    seats = allocate(list(scores), "xyz", seed=5, block_on=scores)
    assert [seat.block for seat in seats.values()] == [1] * 7 + [0] * 6 + [1]
    assert Counter(f"{seat.group}{seat.block}" for seat in seats.values()) == {
        "x0": 2,
        "y0": 2,
        "z0": 2,
        "x1": 3,
        "y1": 3,
        "z1": 2,
    }


@pytest.mark.parametrize(("units", "groups", "code"), [("ab", "x", "one_group"), ("ab", "xyz", "too_few")])
def test_an_impossible_allocation_is_refused(units, groups, code):
    with pytest.raises(InputError) as refused:
        allocate(units, groups, seed=0)
    assert refused.value.notice.code == f"allocation_{code}"


def test_four_against_four_have_little_power():
    power = power_of(Plan(units=8, effect_size=0.8, correlation=0))
    assert (round(power.power_without_pretest, 2), round(power.smallest_p_randomisation, 3)) == (0.16, 0.029)


def test_power_is_that_of_simulated_studies():
    rng, group = np.random.default_rng(0), np.arange(12) % 2
    found = [
        fit_ancova(group, pre, 0.6 * pre + 0.8 * noise + 1.2 * group).p[0] < 0.05
        for pre, noise in rng.normal(size=(3000, 2, 12))
    ]
    assert power_of(Plan(units=12, effect_size=1.2, correlation=0.6)).power == pytest.approx(np.mean(found), abs=0.025)


def test_the_size_and_the_effect_that_are_advised_give_enough_power():
    advice = power_of(Plan(units=40))
    assert power_of(Plan(units=advice.units_needed - 2)).power < 0.8 <= power_of(Plan(units=advice.units_needed)).power
    assert power_of(Plan(units=40, effect_size=advice.detectable_effect)).power == pytest.approx(0.8, abs=0.012)


def test_alike_classmates_cost_power():
    alike, unlike = (power_of(Plan(units=6, class_size=25, icc=icc)).power for icc in (0.2, 0))
    assert alike < 0.2 < 0.5 < unlike


@pytest.mark.parametrize(
    ("plan", "p"),
    [
        (Plan(units=6, class_size=25), 2 / 20),
        (Plan(units=8, blocked=True), 2 / 36),
        (Plan(units=7), 1 / 35),
        (Plan(units=60), 1 / 10_000),
        (Plan(units=0), 1),
        (Plan(units=60, randomised=False), None),
    ],
)
def test_the_smallest_randomisation_p_follows_the_scheme(plan, p):
    assert power_of(plan).smallest_p_randomisation == p
