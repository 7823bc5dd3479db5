import mir_eval
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.dance.corrections import Corrections, Scale, SectionStart
from mused_engine.dance.listening import AnswerKey, ListeningAnswer, count_found, judge, key_of

KEY = AnswerKey({"metre": "3", "mode": "yu", "tonality": "minor"}, (20.0, 40.0), 3.0)


def sections(*starts_s):
    return Corrections(sections=tuple(SectionStart(start_s, "A") for start_s in starts_s))


def test_the_key_holds_only_what_is_confirmed():
    confirmed = Corrections(beats_per_bar=6, pentatonic=Scale(2, "zhi"), key="F# minor")
    key = key_of(confirmed, duration_s=60, tags={"tag:1": "7"})
    assert key.choices == {"metre": "6", "mode": "zhi", "tonality": "minor", "tag:1": "7"}
    assert [key.answers(question) for question in ("metre", "emotion", "sections")] == [True, False, False]
    assert key_of(Corrections(pentatonic="none"), duration_s=60, tags={}).choices == {"mode": "none"}


@pytest.mark.parametrize(
    ("starts_s", "boundaries_s", "window_s"),
    [((40, 0, 20, 20, 99), (20, 40), 3), ((0.5, 8), (8,), 1.6), ((0, 2), (2,), 1), ((0,), (), 3)],
)
def test_the_first_section_is_no_boundary_and_short_sections_narrow_the_window(starts_s, boundaries_s, window_s):
    key = key_of(sections(*starts_s), duration_s=60, tags={})
    assert (key.boundaries_s, key.window_s) == (boundaries_s, window_s)


def test_each_question_weighs_the_same_and_a_blank_is_wrong():
    result = judge(ListeningAnswer({"metre": "3", "mode": "yu", "unasked": "x"}, (22.9, 30.0)), KEY)
    assert (result.score, result.indicators) == (62.5, {"heard_metre": 1, "heard_mode": 0.5, "heard_sections": 0.5})
    assert judge(ListeningAnswer(), KEY).score == 0


def test_tapping_all_along_earns_little():
    assert judge(ListeningAnswer({}, tuple(range(0, 60, 2))), KEY.only(["sections"])).score == 12.5


def test_with_nothing_confirmed_there_is_no_score():
    result = judge(ListeningAnswer({"metre": "3"}), KEY.only(["emotion"]))
    assert (result.score, result.doubt.code) == (None, "listening_unconfirmed")


@given(*[st.lists(st.integers(0, 60), min_size=1, max_size=12)] * 2)
def test_taps_find_as_many_boundaries_as_the_best_pairing(taps_s, boundaries_s):
    best = mir_eval.util.match_events(np.array(boundaries_s), np.array(taps_s), 3)
    assert count_found(taps_s, boundaries_s, window_s=3) == len(best)
