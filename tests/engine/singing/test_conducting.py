from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import mused
from mused_engine.score.formats import read_jianpu_score
from mused_engine.singing.conducting.assess import INDICATORS, assess_conducting
from mused_engine.singing.conducting.gestures import Gestures, GivenCue
from mused_engine.singing.conducting.plan import PartEntry, TempoChange, plan_of
from mused_engine.singing.conducting.synthetic import conduct

BELLS = read_jianpu_score((Path(mused.__file__).parent / "demo/bells-at-dusk.jps").read_text("utf-8")).score
PLAN = plan_of(BELLS)
quick = settings(max_examples=60, deadline=None, derandomize=True)


def plan_from(text, **options):
    return plan_of(read_jianpu_score(text).score, **options)


def script(plan=PLAN, seed=0, **manner):
    return conduct(plan, np.random.default_rng(seed), **manner)


def judge(gestures, plan=PLAN):
    return assess_conducting(plan, gestures)


def named(assessment):
    return [(remark.code.removeprefix("conducting_"), remark.params["bar"]) for remark in assessment.remarks]


def test_the_plan_has_the_changes_fermatas_and_entries():
    assert [beat.count for beat in PLAN.beats] == [1, 2, 3, 4] * 8
    assert PLAN.changes == (TempoChange(24, slower=True, gradual=False),)
    assert PLAN.fermatas() == [range(22, 24), range(30, 32)]
    assert PLAN.entries == (PartEntry(8, (1,)), PartEntry(16, (2,)))


def test_a_passage_at_half_speed_needs_no_cue_for_those_who_open_it():
    plan = plan_of(BELLS, bars=(3, 5), speed=0.5)
    assert (len(plan.beats), plan.beats[0].length_s, plan.entries) == (12, 1.25, (PartEntry(8, (2,)),))


@pytest.mark.parametrize(
    ("text", "subdivided", "counts"),
    [
        ("P: 6/8\nQ: 1/ 2/ 3/ 5. |", False, [(1, 2), (2, 2)]),
        ("P: 6/8\nQ: 1/ 2/ 3/ 5. |", True, [(count, 6) for count in range(1, 7)]),
        ("P: 3/4\nQ: 5,/ | 1 2 3 |", False, [(3, 3), (1, 3), (2, 3), (3, 3)]),
        ("P: 2/4\nQ: |: 1 2 :|", False, [(1, 2), (2, 2)] * 2),
    ],
)
def test_beats_follow_the_metre_the_upbeat_and_the_repeats(text, subdivided, counts):
    assert [(beat.count, beat.pattern) for beat in plan_from(text, subdivided=subdivided).beats] == counts


def test_scripted_takes_rank_as_a_teacher_would_and_each_fault_is_named():
    for seed in range(10):
        manners = [{}, {"uncued": [2]}, {"holds": False}, {"rush": 0.3}]
        steady, uncued, unheld, rushed = (judge(script(seed=seed, **manner)) for manner in manners)
        assert steady.score >= 97 > uncued.score > unheld.score > rushed.score > 50
        assert (tuple(steady.indicators), named(steady)) == (INDICATORS, [])
        assert (named(uncued), uncued.remarks[0].params["part"]) == ([("cue_missed", 5)], "男声 Men")
        assert named(unheld) == [("fermata_missed", 6), ("fermata_missed", 8)]
        assert dict(named(rushed))["rushed"] in (5, 6)


@pytest.mark.parametrize(
    ("manner", "indicator", "fault"),
    [
        ({"changes": False}, "tempo_changes", "not_slower"),
        ({"rush": -0.3}, "steady_beat", "dragged"),
        ({"jitter_s": 0.09}, "steady_beat", "uneven"),
    ],
)
def test_a_fault_lowers_its_own_indicator(manner, indicator, fault):
    found = judge(script(**manner))
    assert found.indicators[indicator] < 0.6
    assert (fault in dict(named(found)), found.indicators["cues"]) == (True, 1)


def test_the_preparatory_beat_must_be_there_and_in_tempo():
    take = script()
    hurried = judge(replace(take, beats_s=(take.beats_s[1] - 0.3, *take.beats_s[1:])))
    assert (named(hurried), hurried.indicators["preparation"]) == ([("preparation_quick", 1)], 0)
    plan = plan_from("P: 4/4\nQ: 1 2 3 4 | 5 4 3 2&yc | 1 2 3 1 ||")
    assert named(judge(Gestures(script(plan).beats_s[1:]), plan)) == [("unprepared", 1)]


@pytest.mark.parametrize("kept", [slice(1, None), slice(-1)], ids=["no preparatory beat", "no cut-off"])
def test_a_take_that_is_one_beat_short_is_told_so_where_no_fermata_shows_which(kept):
    plan = plan_of(BELLS, bars=(1, 2))
    found = judge(Gestures(script(plan).beats_s[kept]), plan)
    assert (named(found), found.indicators["preparation"]) == ([("beat_short", 1)], 0.5)


def test_an_even_take_at_the_wrong_tempo_loses_only_the_tempo():
    found = judge(script(plan_of(BELLS, speed=0.5)))
    assert named(found) == [("tempo_off", 1)]
    assert (found.remarks[0].params["given"], found.remarks[0].params["wanted"]) == (48, 96)
    assert [(point.written_bpm, round(point.given_bpm)) for point in found.tempo_curve[24:26]] == [(72, 36)] * 2


def test_a_fermata_may_be_held_from_its_first_beat():
    take = script()
    assert named(judge(replace(take, beats_s=take.beats_s[:24] + take.beats_s[25:]))) == []


def test_a_ritardando_is_judged_and_is_no_unsteadiness():
    plan = plan_from("P: 4/4\nJ: 100\nQ: 1 2 3 4 | 1 2 3 4 | 5&rit 4 3 2 | 1&atempo 2 3 4 | 1 - - - ||")
    assert plan.changes == (TempoChange(8, slower=True, gradual=True), TempoChange(12, slower=False, gradual=False))
    assert named(judge(script(plan), plan)) == []
    assert ("not_slower", 3) in named(judge(script(plan, changes=False), plan))


def test_only_what_the_passage_calls_for_is_an_indicator():
    plan = plan_of(BELLS, bars=(1, 2))
    assert set(judge(script(plan), plan).indicators) == {"preparation", "set_tempo", "steady_beat", "completeness"}


def test_cues_must_be_in_time_and_few():
    take = script()
    late = tuple(GivenCue(cue.time_s + 1.2, cue.part) for cue in take.cues)
    assert named(judge(replace(take, cues=late))) == [("cue_late", 3), ("cue_late", 5)]
    everyone = tuple(GivenCue(time_s, part) for time_s in take.beats_s for part in range(3))
    assert judge(replace(take, cues=everyone)).indicators["cues"] < 0.1


def test_stopping_half_way_earns_half():
    take = script()
    found = judge(Gestures(take.beats_s[:17], take.cues[:1]))
    assert (named(found), found.score) == ([("stopped", 5)], pytest.approx(50, abs=1))


def test_a_few_taps_get_no_score():
    assert {judge(Gestures(taps)).doubt.code for taps in [(), (1,), (1, 1, 1), (1, 2)]} == {"conducting_too_few_beats"}


@quick
@given(st.integers(2, 32), st.sampled_from(["missed", "doubled", "late"]), st.floats(0.03, 0.3), st.integers(0, 99))
def test_one_slip_does_not_ruin_the_rest(index, slip, delay_s, seed):
    take = script(seed=seed)
    taps = np.array(take.beats_s)
    if slip == "late":  # The choir waited for it.
        cues = tuple(replace(cue, time_s=cue.time_s + 1.5 * (cue.time_s >= taps[index])) for cue in take.cues)
        take, taps = replace(take, cues=cues), taps + 1.5 * (np.arange(len(taps)) >= index)
    else:
        taps = np.delete(taps, index) if slip == "missed" else np.append(taps, taps[index] + delay_s)
    found = judge(replace(take, beats_s=tuple(taps)))
    assert found.score >= 92
    assert [found.indicators[name] for name in ("cues", "fermatas", "completeness")] == [1, 1, 1]
    assert all(abs(bar - PLAN.beats[index - 1].bar) <= 1 for _, bar in named(found))


@quick
@given(st.lists(st.floats(0, 60), max_size=60), st.lists(st.builds(GivenCue, st.floats(0, 60), st.integers(0, 4))))
def test_any_taps_give_shares_or_a_doubt(taps, cues):
    found = judge(Gestures(tuple(taps), tuple(cues)))
    assert found.doubt or (0 <= found.score <= 100 and all(0 <= share <= 1 for share in found.indicators.values()))
