import itertools
import math

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mused_engine.stats import randomisation
from mused_engine.stats.analysis import analyse, analyse_secondary
from mused_engine.stats.conclusions import conclude, holm
from mused_engine.stats.model import Design, Participant

DESIGN = Design("c")


def study(groups, gain=0.0, seed=0):
    rng = np.random.default_rng(seed)
    pre = rng.normal(60, 10, len(groups))
    post = 20 + 0.7 * pre + rng.normal(0, 5, len(groups))
    return [Participant(g, a, b + gain * (g == "t")) for g, a, b in zip(groups, pre, post, strict=True)]


def table(groups, pre, post):
    return [Participant(*row) for row in zip(groups, pre, post, strict=True)]


def least_squares(people):
    """The estimate and its error by the textbook's matrices, or None where there is none."""
    scored = [one for one in people if one.post is not None]
    x = np.array([[1, one.pre, one.group == "t"] for one in scored])
    if np.linalg.matrix_rank(x) < 3:
        return None
    coefficients, (squares,), *_ = np.linalg.lstsq(x, [one.post for one in scored])
    return coefficients[2], math.sqrt(squares / (len(x) - 3) * np.linalg.inv(x.T @ x)[2, 2])


def p_by_refitting(people):
    """Every allocation that keeps each block's sizes, fitted one at a time."""
    blocks = [list(block) for _, block in itertools.groupby(people, lambda one: one.block)]
    orders = [set(itertools.permutations(one.group for one in block)) for block in blocks]
    fits = [
        least_squares([replace(one, group=g) for one, g in zip(people, itertools.chain(*order), strict=True)])
        for order in itertools.product(*orders)
    ]
    real, *others = (abs(estimate / se) for estimate, se in filter(None, [least_squares(people), *fits]))
    return np.mean(np.array(others) >= real - 1e-9)


def test_ancova_is_the_least_squares_fit():
    people = study("c" * 7 + "t" * 9, gain=6)
    analysis = analyse(people, DESIGN)
    (effect,) = analysis.effects
    assert (effect.estimate, effect.se) == pytest.approx(least_squares(people))
    assert effect.ci95[1] - effect.estimate == pytest.approx(2.160369 * effect.se)  # t with 13 degrees of freedom
    assert analysis.adjusted_means["t"] - analysis.adjusted_means["c"] == pytest.approx(effect.estimate)
    assert np.dot([7, 9], list(analysis.adjusted_means.values())) == pytest.approx(sum(one.post for one in people))


def test_hedges_g_uses_the_unadjusted_post_test_deviation():
    (effect,) = analyse(table("cccttt", [1, 2, 3, 1, 2, 3], [2, 6, 4, 7, 9, 11]), DESIGN).effects
    assert (effect.estimate, effect.hedges_g, effect.d_ppc2) == pytest.approx((5, 0.797885 * 5 / 2, 0.797885 * 5))


@pytest.mark.parametrize("blocks", ["00000000", "00001111", "00011122"])
@pytest.mark.parametrize("missing", [(), (1,), (0, 3)])
def test_the_randomisation_test_lists_the_allocations_of_the_scheme(blocks, missing):
    people = [
        replace(one, block=int(blocks[index]), post=None if index in missing else one.post)
        for index, one in enumerate(study("cttctcct", gain=4))
    ]
    (effect,) = analyse(people, DESIGN).effects
    assert effect.randomisation_exact
    assert effect.p_randomisation == pytest.approx(p_by_refitting(people))


@pytest.mark.parametrize("block_size", [4, 20])
def test_sampling_agrees_with_listing_whatever_the_order_of_the_rows(monkeypatch, block_size):
    people = [replace(one, block=index // block_size) for index, one in enumerate(study("ct" * 10, gain=2))]
    (listed,) = analyse(people, DESIGN).effects
    monkeypatch.setattr(randomisation, "MAX_LISTED", 1000)
    monkeypatch.setattr(randomisation, "MAX_DRAWS", 1000 if block_size == 4 else 999)
    (sampled,), (again,) = analyse(people, DESIGN).effects, analyse(people[::-1], DESIGN).effects
    assert (listed.randomisation_exact, sampled.randomisation_exact) == (True, False)
    assert sampled.p_randomisation == again.p_randomisation == pytest.approx(listed.p_randomisation, abs=0.04)


def test_a_third_groups_effect_does_not_enter_the_randomisation_test():
    people = study("ctx" * 4)
    lifted = [replace(one, post=one.post + 50 * (one.group == "x")) for one in people]
    before, after = (analyse(version, DESIGN).effects for version in (people, lifted))
    assert (after[0].p_randomisation, after[0].allocations) == (before[0].p_randomisation, 70)
    assert (after[1].p_randomisation, after[1].p_holm) == pytest.approx((2 / 70, 2 * after[1].p))


def classes(groups, gain=0.0):
    people = study([group for group in groups for _ in range(25)], gain)
    return [replace(one, cluster=str(index // 25)) for index, one in enumerate(people)]


def test_six_classes_are_six_means_and_cannot_confirm_an_effect():
    people = classes("cccttt", gain=10)
    analysis = analyse(people, Design("c", by_class=True))
    (effect,) = analysis.effects
    means = np.array([[one.pre, one.post] for one in people]).reshape(6, 25, 2).mean(axis=1)
    assert (effect.estimate, effect.se) == pytest.approx(least_squares(table("cccttt", *means.T)))
    assert (effect.df, effect.p_randomisation, effect.conclusion.code) == (3, 0.1, "conclusion_unconfirmed")
    assert effect.hedges_g == pytest.approx(10 / math.hypot(7, 5), abs=0.25)  # in students' deviations
    assert [warning.code for warning in analysis.warnings] == ["study_few_classes"]


def test_an_arm_of_one_class_is_described_and_not_tested():
    alone, beside = (analyse(classes(groups), Design("c", by_class=True)) for groups in ("ccct", "ccttx"))
    assert (alone.effects, alone.reason.code, alone.groups[1].post.n) == ([], "study_one_class", 25)
    assert ([effect.group for effect in beside.effects], beside.warnings[0].code) == (["t"], "study_one_class")


def test_groups_that_were_not_randomised_get_no_claim_of_cause():
    (effect,) = analyse(study("ct" * 10, gain=20), Design("c", randomised=False)).effects
    assert (effect.p_randomisation, effect.conclusion.code) == (None, "conclusion_not_randomised")


def test_missing_scores_are_counted_and_said():
    people = [*study("ct" * 5), Participant("c", 90, None), Participant("t", None, 50), Participant("t", None, None)]
    analysis = analyse(people, DESIGN)
    counts = [(group.allocated, group.analysed, group.missing, group.baseline.n) for group in analysis.groups]
    assert counts == [(6, 5, 1, 6), (7, 5, 2, 5)]
    assert [warning.code for warning in analysis.warnings] == ["study_missing", "study_many_missing"]


@pytest.mark.parametrize(
    ("people", "code"),
    [
        ([], "study_one_group"),
        (study("cccc"), "study_one_group"),
        (study("ccct"), "study_too_few"),
        (study("ttxx"), "study_too_few"),
        (table("cccttt", range(6), [0.1] * 6), "study_post_constant"),
        (table("cccttt", [0.1] * 3 + [0.7] * 3, range(6)), "study_pre_confounded"),
        (table("cccttt", [0.1, 0.2, 0.3] * 2, [0.4, 0.5, 0.6, 0.7, 0.8, 0.9]), "study_perfect_fit"),
    ],
)
def test_data_that_supports_no_test_says_why(people, code):
    analysis = analyse(people, DESIGN)
    assert (analysis.effects, analysis.reason.code) == ([], code)


def test_beginners_who_all_start_level_are_compared_on_the_post_test():
    analysis = analyse(table("cccttt", [0.1] * 6, [1, 2, 3, 4, 5, 6]), DESIGN)
    (effect,) = analysis.effects
    assert (analysis.reason.code, effect.df, effect.d_ppc2) == ("study_pre_constant", 4, None)
    assert (effect.estimate, effect.se) == pytest.approx((3, math.sqrt(2 / 3)))


SCORE = st.sampled_from([None, 0, 0, 0.1, 0.3, 1, 1e-9, 1e12])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("cctx"), SCORE, SCORE, st.sampled_from("12")), min_size=6), st.booleans())
def test_no_data_gives_nan(rows, by_class):
    people = [Participant(group, pre, post, group + name, int(name)) for group, pre, post, name in rows]
    analysis = analyse(people, Design("c", by_class))
    assert analysis.effects or analysis.reason
    assert msgspec.json.decode(msgspec.json.encode(analysis), type=type(analysis)) == analysis  # NaN becomes null.


def test_holm_steps_down():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.6]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.6])


def test_secondary_outcomes_are_corrected_together():
    outcomes = {str(seed): study("ct" * 8, gain=0 if seed else 3, seed=seed) for seed in range(10)}
    (alone,) = analyse(outcomes["0"], DESIGN).effects
    (among,) = analyse_secondary(outcomes, DESIGN)["0"].effects
    assert (alone.conclusion.code, among.conclusion.code) == ("conclusion_higher", "conclusion_one_of_many")
    assert among.p_holm > 5 * alone.p


@pytest.mark.parametrize(
    ("ci95", "code", "estimate"),
    [((-4.04, 4), "unclear", "0.0"), ((0.011, 0.033), "higher", "0.022"), ((-9, -1), "lower", "-5.0")],
)
def test_the_conclusion_follows_the_interval(ci95, code, estimate):
    said = conclude("t", "c", ci95=ci95, p_holm=0.01, p_randomisation=0.01)
    assert (said.code, said.params["estimate"]) == (f"conclusion_{code}", estimate)
